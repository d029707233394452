#pragma once

#include <complex>
#include <span>
#include <vector>

#include "solver/fdtd/geometry/placement.hpp"

namespace maxton::fdtd {

/// What an edge of the grid sees.
struct Medium {
  double permittivity = 1;
  double conductivity = 0;

  auto operator<=>(const Medium&) const = default;
};

/// Answers what lies where on the grid.
class Geometry {
 public:
  /// The pieces that matter somewhere, from the top down, and the medium under them all.
  struct Stack {
    std::vector<const Piece*> pieces;
    /// An index into media().
    int floor = 0;
    bool floor_is_opaque = false;
  };

  /// Throws SceneError for an object that the grid would miss.
  Geometry(const Scene& scene, const Grid& grid);

  /// The scene's distinct materials.
  [[nodiscard]] const std::vector<Medium>& media() const { return media_; }

  [[nodiscard]] Stack everything() const;
  /// The part of a stack that matters to a box of cells. With no pieces left, the box is uniform.
  [[nodiscard]] Stack narrowed(const Stack& stack, const IndexBox& cells) const;

  /// The medium of the edge along `axis` in a cell, averaged over the space that it stands for.
  [[nodiscard]] Medium edge_medium(const Stack& stack, const Index3& cell, int axis) const;

  /// If the edge is metal, which of media().
  [[nodiscard]] std::optional<int> metal_on_edge(const Stack& stack, const Index3& cell,
                                                 int axis) const;

  /// The topmost object at a point, which may lie in an absorber.
  [[nodiscard]] std::optional<int> object_at(const Vec3& point) const;

 private:
  struct Mixture;

  [[nodiscard]] double clamped(int axis, double position) const;
  [[nodiscard]] Bounds cell_around(const Vec3& point) const;
  [[nodiscard]] std::optional<int> metal_at(const Stack& stack, const Vec3& point) const;
  void mix(const Stack& stack, std::size_t top, const Bounds& box, double weight, int depth,
           Mixture& mixture) const;
  void add(int medium, double volume, Mixture& mixture) const;

  Grid grid_;
  std::vector<Piece> pieces_;
  std::vector<Medium> media_;
  std::vector<int> medium_of_object_;
  bool background_is_opaque_;
  /// Conductivity over this is the imaginary permittivity in the middle of the band.
  double omega_epsilon0_;
};

}  // namespace maxton::fdtd
