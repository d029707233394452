#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "io/config/config.hpp"
#include "io/config/node.hpp"
#include "io/config/overrides.hpp"

namespace maxton::io {

inline constexpr std::size_t kMostSweepPoints = 10'000;

/// The runs that a config stands for: one for each combination of its [sweep]'s values, the last
/// key varying fastest, or just one if it has no [sweep]. Members throw InputError.
class Sweep {
 public:
  /// Checks the form and the size of the sweep, but none of its points. Each override is KEY=VALUE.
  Sweep(std::filesystem::path file, const std::vector<std::string>& overrides,
        Edition edition = Edition::current);

  [[nodiscard]] bool varies() const { return !axes_.empty(); }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Edition edition() const { return edition_; }
  /// Dotted.
  [[nodiscard]] std::vector<std::string> keys() const;
  /// The value of each key at a point.
  [[nodiscard]] std::vector<Node> values(std::size_t point) const;
  /// "objects.ball.radius = 0.8, grid.spacing = "20 nm""
  [[nodiscard]] std::string describe(std::size_t point) const;
  [[nodiscard]] Config load(std::size_t point) const;

 private:
  /// Takes the lists in a node of [sweep], however deep they lie. `origin` is its parent's.
  void add_axes(const std::string& key, const Node& node, const std::string& origin);
  void replace_axes(const Node& table);
  void change_axis(const Override& change);
  void count_points();

  std::filesystem::path file_;
  Edition edition_;
  /// Without [sweep].
  Node root_;
  /// Each holds a list of values.
  std::vector<Override> axes_;
  std::vector<Override> overrides_;
  std::size_t size_ = 1;
};

}  // namespace maxton::io
