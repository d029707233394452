#include "solver/fdtd/stepping/derivatives.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "solver/core/constants.hpp"

namespace maxton::fdtd {
namespace {

// The absorber is a convolutional PML with stretch 1 + loss / (shift - iω).

constexpr double kGradingPower = 3.5;
/// The loss at the back of the absorber, in nepers a cell.
constexpr double kPeakAttenuation = 2.8;
/// The shift lets near fields decay, and stops absorbing below its own frequency. This is that
/// frequency over the band's lowest.
constexpr double kShiftShare = 0.4;

/// A plane wave between closed sides has no near field to lose, unless objects vary across it. The
/// shift would only trap its lowest frequencies, which a user's waveform may be full of.
double shift_share(const Scene& scene, const Grid& grid, int axis) {
  const Axis& next = grid.axes[(axis + 1) % 3];
  const Axis& last = grid.axes[(axis + 2) % 3];
  const auto is_trapped = [&](const Source& source) {
    const auto* wave = std::get_if<PlaneWave>(&source);
    return wave != nullptr &&
           ((next.flat() && last.flat()) || std::holds_alternative<Sampled>(wave->waveform));
  };
  const auto absorbs = [](const Axis& side) {
    return std::ranges::contains(side.sides, Boundary::pml);
  };
  return !absorbs(next) && !absorbs(last) && std::ranges::any_of(scene.sources, is_trapped)
             ? 0
             : kShiftShare;
}

}  // namespace

AxisProfile::AxisProfile(const Scene& scene, const Grid& grid, int axis)
    : axis_(grid.axes[axis]),
      lead_(scene, grid),
      absorber_cells_(scene.pml_cells),
      light_step_(kLightSpeed * grid.time_step),
      index_(scene.background.index(scene.band)),
      peak_shift_(shift_share(scene, grid, axis) * 2 * std::numbers::pi * scene.band.low *
                  grid.time_step) {}

std::pair<double, int> AxisProfile::depth_and_lead(double index) const {
  const bool is_low = index < axis_.region.begin;
  const int outside = is_low ? axis_.region.begin : axis_.cells - axis_.region.end;
  return {is_low ? axis_.region.begin - index : index - axis_.region.end,
          std::max(outside - absorber_cells_, 0)};
}

double AxisProfile::widening(int cell) const {
  const auto [depth, lead] = depth_and_lead(cell + 0.5);
  if (depth < 0 || lead == 0) return 1;
  const double width = axis_.width(cell);
  return lead_.width(width, std::min(static_cast<int>(depth), lead)) / width;
}

DerivativeCoefficients AxisProfile::in_cell(int cell) const {
  if (!axis_.periodic() && !Range{0, axis_.cells}.contains(cell)) return {};
  return at(cell + 0.5, axis_.width(cell) * widening(cell));
}

DerivativeCoefficients AxisProfile::on_node(int node) const {
  if (axis_.is_shorted(node)) return {};
  return at(node, axis_.node_width(node) * std::midpoint(widening(node - 1), widening(node)));
}

DerivativeCoefficients AxisProfile::at(double index, double width) const {
  if (axis_.flat()) return {};
  const double scale = light_step_ / (width * axis_.difference_factor());
  const auto [depth, lead] = depth_and_lead(index);
  if (axis_.periodic() || depth <= lead) return {.scale = scale};
  const double share = (depth - lead) / absorber_cells_;
  const double loss = kPeakAttenuation * scale / index_ * std::pow(share, kGradingPower);
  const double shift = peak_shift_ * (1 - share);
  const double decay = std::exp(-(loss + shift));
  return {scale, decay, loss / (loss + shift) * (decay - 1)};
}

}  // namespace maxton::fdtd
