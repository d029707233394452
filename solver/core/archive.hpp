#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace maxton {

/// A box within an array of any number of dimensions, slowest first.
struct Block {
  std::vector<std::int64_t> whole;
  std::vector<std::int64_t> offset;
  std::vector<std::int64_t> count;
};

/// Where a simulation's state is saved or loaded. One list of calls does both: each copies its
/// values out when saving, and overwrites them when loading. All are collective. What is stored
/// must not depend on the device or on the number of ranks. A name may hold slashes.
class Archive {
 public:
  using Values = std::variant<std::span<float>, std::span<double>>;

  virtual ~Archive() = default;

  [[nodiscard]] virtual bool is_loading() const = 0;

  // These three are the same on every rank.
  virtual void value(const std::string& name, std::int64_t& value) = 0;
  virtual void value(const std::string& name, double& value) = 0;
  /// Loading sets the length.
  virtual void list(const std::string& name, std::vector<double>& values) = 0;

  /// This rank's block of an array, which may be empty. An array may take several calls.
  virtual void block(const std::string& name, const Block& block, Values values) = 0;
};

}  // namespace maxton
