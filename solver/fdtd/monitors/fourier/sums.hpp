#pragma once

#include "solver/core/archive.hpp"
#include "solver/fdtd/monitors/fourier/folded_patch.hpp"
#include "solver/fdtd/monitors/fourier/sampler.hpp"

namespace maxton::fdtd {

/// What is summed, whatever the split.
struct SumsLayout {
  std::vector<StoredPatch> patches;
  /// Two if the fields are complex.
  int parts = 1;
  int frequencies = 0;

  /// The samples that wait to be added in one pass.
  [[nodiscard]] int batch() const;
  [[nodiscard]] double sum_bytes(const IndexBox& cells) const;
  /// With what it takes to make them.
  [[nodiscard]] double device_bytes(const IndexBox& cells) const;
};

/// The Fourier sums of one rank's values, on its device. They are doubles in any run, since a
/// float would drop the small terms of a long, weak tail.
class FourierSums {
 public:
  /// Keeps a reference to the layout.
  FourierSums(const SumsLayout& layout, const IndexBox& owned, const FieldParts& fields,
              Device device, Ranks ranks);

  /// Adds the fields times one factor for each frequency.
  void add(const FieldParts& fields, std::span<const std::complex<double>> factors);
  /// A whole patch, as [frequency][real, imaginary][part][z][y][x]. Collective.
  void read(int patch, Range frequencies, std::vector<double>& sums);
  void transfer(Archive& archive);

 private:
  /// The places of a patch that this rank owns, and where they lie in a row.
  struct Portion {
    IndexBox places{};
    std::int64_t first = 0;
    std::int64_t count = 0;
  };

  std::vector<std::int64_t> lay_out(const IndexBox& owned, const FieldParts& fields);
  void flush();
  [[nodiscard]] double* start_of(const Portion& portion, Range frequencies) const;
  void copy_out(const Portion& portion, Range frequencies, std::vector<double>& sums) const;

  const SumsLayout& layout_;
  Ranks ranks_;
  std::vector<Portion> portions_;
  Sampler sampler_;
  std::int64_t pitch_;
  Buffer<double> sums_;
  Buffer<double> samples_;
  Buffer<double> phases_;
  std::vector<double> waiting_phases_;
};

}  // namespace maxton::fdtd
