#pragma once

// The little of HDF5 that Maxton needs, with ownership and exceptions. A failure of the disk is a
// std::system_error. The library may be used by only one thread at a time.

#include <mpi.h>

#include <complex>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "solver/core/archive.hpp"

namespace maxton::io::hdf5 {

using Id = std::int64_t;
using Shape = std::vector<std::uint64_t>;

enum class Number : std::uint8_t { float32, float64, int64, uint64, complex64, complex128 };

constexpr Number number_of(const float* /*values*/) { return Number::float32; }
constexpr Number number_of(const double* /*values*/) { return Number::float64; }
constexpr Number number_of(const std::int64_t* /*values*/) { return Number::int64; }
constexpr Number number_of(const std::uint64_t* /*values*/) { return Number::uint64; }
constexpr Number number_of(const std::complex<float>* /*values*/) { return Number::complex64; }
constexpr Number number_of(const std::complex<double>* /*values*/) { return Number::complex128; }

/// Numbers in memory, whose count a shape gives.
struct Values {
  template <class T>
  explicit Values(const T* values) : number(number_of(values)), data(values) {}
  template <class... T>
  explicit Values(const std::variant<std::span<T>...>& values)
      : Values(std::visit([](auto span) { return Values(span.data()); }, values)) {}

  Number number;
  const void* data;
};

/// Must come before MPI starts. HDF5 otherwise closes its files when MPI ends, and crashes on one
/// that a full disk has kept from closing.
void start_library();

/// Owns an identifier of any kind.
class Handle {
 public:
  /// Throws if the call that gave `id` failed.
  explicit Handle(Id id);
  Handle(Handle&& other) noexcept : id_(other.release()) {}
  ~Handle();

  [[nodiscard]] Id id() const { return id_; }
  Id release() { return std::exchange(id_, -1); }

 private:
  Id id_;
};

/// What can carry attributes.
class Object : public Handle {
 public:
  using Handle::Handle;

  void set_text(const std::string& name, const std::string& text) const;
  void set_numbers(const std::string& name, Values values, const Shape& shape) const;
  template <class T>
  void set_number(const std::string& name, T value) const {
    set_numbers(name, Values(&value), {});
  }
  [[nodiscard]] std::string text(const std::string& name) const;
  [[nodiscard]] std::int64_t integer(const std::string& name) const;
};

class Dataset : public Object {
 public:
  using Object::Object;

  /// Makes this a dimension scale.
  void make_axis(const std::string& name) const;
  void attach_axis(unsigned dimension, const Dataset& axis) const;

  [[nodiscard]] std::vector<std::int64_t> shape() const;
  /// Sets the length of a growing dataset.
  void resize(std::uint64_t entries) const;
  /// A block may be empty. Otherwise its `whole` must be the dataset's shape.
  void write(const Block& block, Values values) const;
  template <class T>
  void read(const Block& block, T* values) const {
    read(block, number_of(values), values);
  }

 private:
  void read(const Block& block, Number number, void* values) const;
};

/// A file that holds some of a virtual dataset's entries, under the dataset's own name.
struct Part {
  /// Relative to the folder of the file that refers to it.
  std::filesystem::path file;
  std::uint64_t entries = 0;
};

class Group : public Object {
 public:
  using Object::Object;

  /// Opens a group below this one, creating whatever of its path is missing.
  [[nodiscard]] Group group(const std::string& path) const;
  [[nodiscard]] Dataset dataset(const std::string& name, Values values, const Shape& shape) const;
  [[nodiscard]] Dataset open_dataset(const std::string& name) const;
  // These two have their place in the file before any values are written, so that ranks can write
  // theirs without a word to each other.
  [[nodiscard]] Dataset blank_dataset(const std::string& name, Number number,
                                      const Shape& shape) const;
  /// An empty list of entries of one shape.
  [[nodiscard]] Dataset growing_dataset(const std::string& name, Number number,
                                        const Shape& entry) const;
  /// The parts' first entries, end to end. Those of a missing part read as NaN.
  [[nodiscard]] Dataset virtual_dataset(const std::string& name, Number number, const Shape& entry,
                                        std::span<const Part> parts) const;
};

class File : public Group {
 public:
  static File create(const std::filesystem::path& path);
  static File open(const std::filesystem::path& path);
  /// Opens for writing. Given a communicator, this and close() are collective.
  static File edit(const std::filesystem::path& path, MPI_Comm ranks = MPI_COMM_NULL);

  /// Completes the file, once all its objects are gone. A destructor could not report a failure.
  void close();

 private:
  using Group::Group;
};

}  // namespace maxton::io::hdf5
