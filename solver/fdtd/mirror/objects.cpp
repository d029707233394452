#include "solver/fdtd/mirror/objects.hpp"

#include <algorithm>

#include "solver/core/errors.hpp"
#include "solver/fdtd/geometry/features.hpp"
#include "solver/fdtd/mirror/image.hpp"

namespace maxton::fdtd {
namespace {

/// As a share of a cell.
constexpr double kTolerance = 2e-3;

/// One number that tells materials apart by their properties, and not by their names.
std::complex<double> signature_of(const Material& material, const Band& band) {
  if (material.is_perfect_conductor()) return 0;
  constexpr Vec3 kWeights = {1, 0.83, 0.59};
  constexpr std::complex kMagneticWeight = {0.37, -0.71};
  std::complex<double> sum;
  for (int a = 0; a < 3; ++a) {
    sum += kWeights[a] * (material.permittivity_at(band.center(), a) +
                          kMagneticWeight * material.permeability[a]);
  }
  return sum;
}

class Comparison {
 public:
  using Stacks = std::array<Geometry::Stack, 2>;

  Comparison(const Scene& scene, const Grid& grid, const Geometry& geometry, int axis)
      : scene_(scene), grid_(grid), geometry_(geometry), axis_(axis) {
    for (const Material& material : geometry.materials()) {
      signatures_.push_back(signature_of(material, scene.band));
    }
  }

  /// The stacks hold what matters to the cells, and to their images.
  void run(const Geometry::Stack& own, const Geometry::Stack& other, const IndexBox& cells) const {
    IndexBox images = cells;
    images[axis_] = {grid_.axes[axis_].cells - cells[axis_].end,
                     grid_.axes[axis_].cells - cells[axis_].begin + 1};
    const Stacks stacks = {geometry_.narrowed(own, cells), geometry_.narrowed(other, images)};
    const bool plain = stacks[0].pieces.empty() && stacks[1].pieces.empty();
    if (plain && signatures_[stacks[0].floor] == signatures_[stacks[1].floor]) return;
    if (volume(cells) > 1) {
      for (const IndexBox& half : halves(cells)) run(stacks[0], stacks[1], half);
      return;
    }
    const Index3 cell = {cells[0].begin, cells[1].begin, cells[2].begin};
    // A thin layer can move within a cell, or within the box round a node, but not within both.
    if (!blends_match(stacks, cell, 0) || !blends_match(stacks, cell, -0.5) ||
        !metals_match(stacks, cell)) {
      refuse(stacks, cell);
    }
  }

 private:
  [[nodiscard]] bool blends_match(const Stacks& stacks, const Index3& cell, double offset) const {
    std::array<Blend, 2> blends;
    std::array<std::complex<double>, 2> means{};
    for (int side = 0; side < 2; ++side) {
      Vec3 from = {cell[0] + offset, cell[1] + offset, cell[2] + offset};
      if (side == 1) from[axis_] = grid_.axes[axis_].cells - 1 - from[axis_];
      blends[side] = geometry_.blend(stacks[side], from, {from[0] + 1, from[1] + 1, from[2] + 1});
      for (const Share& share : blends[side].shares) {
        means[side] += share.fraction * signatures_[share.material];
      }
    }
    // What metal leaves of a cell may be a speck, which metals_match sees to.
    if (blends[0].shares.empty() || blends[1].shares.empty()) return true;
    double contrast = kSnapTolerance * std::abs(means[0]);
    for (const Blend& blend : blends) {
      for (const Share& share : blend.shares) {
        contrast = std::max(contrast, std::abs(signatures_[share.material] - means[0]));
      }
    }
    return std::abs(means[0] - means[1]) <= kTolerance * contrast;
  }

  [[nodiscard]] double open_share(const Geometry::Stack& stack, const YeeValue& edge) const {
    if (geometry_.metal_on_edge(stack, edge.cell, edge.component)) return 0;
    const Vec3 from = {1.0 * edge.cell[0], 1.0 * edge.cell[1], 1.0 * edge.cell[2]};
    Vec3 to = from;
    to[edge.component] += 1;
    return geometry_.open_share(stack, from, to);
  }

  [[nodiscard]] bool metals_match(const Stacks& stacks, const Index3& cell) const {
    return std::ranges::all_of(std::array{0, 1, 2}, [&](int component) {
      const YeeValue edge{cell, component};
      return std::abs(open_share(stacks[0], edge) -
                      open_share(stacks[1], image_of(grid_, edge, axis_))) <= kTolerance;
    });
  }

  [[nodiscard]] bool are_twins(int first, int second) const {
    const Axis& axis = grid_.axes[axis_];
    const Bounds a = bounds_of(scene_.objects[first].shape);
    const Bounds b = bounds_of(scene_.objects[second].shape);
    const auto mirrors = [&](double one, double other) {
      return (std::isinf(one) && one == -other) ||
             std::abs(one + other - axis.low - axis.high()) < kTolerance * axis.finest;
    };
    return mirrors(a.low[axis_], b.high[axis_]) && mirrors(a.high[axis_], b.low[axis_]) &&
           scene_.objects[first].material == scene_.objects[second].material;
  }

  /// Blames the topmost object hereabouts that has no twin.
  [[noreturn]] void refuse(const Stacks& stacks, const Index3& cell) const {
    Vec3 point;
    for (int a = 0; a < 3; ++a) point[a] = grid_.axes[a].position(cell[a] + 0.5);
    Vec3 image = point;
    image[axis_] = grid_.axes[axis_].low + grid_.axes[axis_].high() - point[axis_];
    std::vector<int> nearby;
    for (int side = 0; side < 2; ++side) {
      for (const Piece* piece : stacks[side].pieces) nearby.push_back(piece->object);
      if (const auto top = geometry_.object_at(side == 0 ? point : image)) nearby.push_back(*top);
    }
    const auto guilt = [&](int object) {
      const auto is_twin = [&](int other) { return are_twins(object, other); };
      return std::pair(std::ranges::none_of(nearby, is_twin), object);
    };
    throw SceneError(nearby.empty() ? "grid.symmetry"
                                    : key_of(scene_.objects, std::ranges::max(nearby, {}, guilt)),
                     "it is not symmetric " + describe_mismatch(grid_, point, axis_));
  }

  const Scene& scene_;
  const Grid& grid_;
  const Geometry& geometry_;
  int axis_;
  std::vector<std::complex<double>> signatures_;
};

}  // namespace

void require_mirrored_objects(const Scene& scene, const Grid& grid, const Geometry& geometry,
                              const IndexBox& cells, int axis) {
  // A sheet may lie on a high side, whose nodes belong to no cell of the region.
  IndexBox with_sides = cells;
  for (int a = 0; a < 3; ++a) with_sides[a].end += a == axis || grid.axes[a].periodic() ? 0 : 1;
  Comparison(scene, grid, geometry, axis)
      .run(geometry.everything(), geometry.everything(), with_sides);
}

}  // namespace maxton::fdtd
