#include "solver/fdtd/media/media.hpp"

#include <limits>
#include <numbers>
#include <utility>

#include "solver/core/constants.hpp"
#include "solver/fdtd/geometry/features.hpp"
#include "solver/fdtd/media/cut_cells.hpp"

namespace maxton::fdtd {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// Letting a little of the next cells into an average hides more of a slanted face's staircase.
constexpr double kWideShare = 0.18;

/// Mixes the boxes of two cells and of one round an edge. Boxes of either size add up to an
/// object's volume. Faces along the axes are exact in the narrow box alone.
Blend sharpened(Blend wide, const Blend& narrow) {
  if (!is_slanted(wide) || narrow.shares.empty()) return narrow;
  for (auto& [material, fraction] : wide.shares) {
    const auto same = std::ranges::find(narrow.shares, material, &Share::material);
    fraction = std::lerp(same != narrow.shares.end() ? same->fraction : 0, fraction, kWideShare);
  }
  if (narrow.shares.size() > 1) wide.normal = narrow.normal;
  return wide;
}

Vec3 unit_along(int axis) {
  Vec3 unit{};
  unit[axis] = 1;
  return unit;
}

Vec3 place_of(const YeeValue& value) {
  Vec3 point;
  for (int a = 0; a < 3; ++a)
    point[a] = value.cell[a] + (is_staggered(value.component, a) ? 0.5 : 0);
  return point;
}

bool acts_as_metal(const Material& material, const Grid& grid, const Band& band) {
  constexpr int kSamples = 64;
  if (material.poles.empty() && is_opaque(material, kInfinity, grid.finest_spacing(), band))
    return false;
  for (int i = 0; i <= kSamples; ++i) {
    const double frequency = std::lerp(band.low, band.high, 1.0 * i / kSamples);
    for (int axis = 0; axis < 3; ++axis) {
      const std::complex value = material.permittivity_at(frequency, axis);
      if (value.real() <= value.imag()) return true;
    }
  }
  return false;
}

}  // namespace

Media::Media(const Scene& scene, const Grid& grid, const Geometry& geometry)
    : geometry_(geometry),
      materials_(geometry.materials()),
      grid_(grid),
      center_frequency_(scene.band.center()),
      dispersion_(materials_, grid.time_step, scene.band),
      conformal_(has_conformal_metal(scene, grid)),
      magnetic_(std::ranges::any_of(
          materials_, [](const Material& each) { return each.permeability != Diagonal(1); })),
      has_face_gains_(conformal_ || magnetic_) {
  for (const Material& material : materials_) {
    Vec3& central = central_.emplace_back();
    for (int a = 0; a < 3; ++a) {
      central[a] = material.poles.empty() ? material.permittivity[a]
                                          : material.permittivity_at(center_frequency_, a).real();
    }
    if (!material.is_perfect_conductor()) {
      fastest_inverse_ = std::max(fastest_inverse_, 1 / material.permittivity.least());
    }
    plasmonic_.push_back(acts_as_metal(material, grid, scene.band));
  }
  // Slanted faces couple, and so do the corners of plasmonic metal.
  const auto has_coupling_surface = [&](const Object& object) {
    int flat_axes = 0;
    for (const Features& along : features_of(object.shape)) {
      if (along.curved) return !object.material.is_perfect_conductor();
      flat_axes += along.faces.empty() ? 0 : 1;
    }
    return flat_axes > 1 && has_plasmonic();
  };
  couples_ = scene.averaging == Averaging::full &&
             std::ranges::any_of(scene.objects, has_coupling_surface);
}

EdgeMedium Media::conducting(double permittivity, double conductivity) const {
  if (conductivity == 0) return {.gain = 1 / permittivity};
  // Nothing ever reaches the field in a perfect conductor, so it need not count as lossy.
  if (std::isinf(conductivity)) return {};
  // The exact decay over one step stays well behaved at any conductivity.
  const double loss = conductivity * grid_.time_step / kVacuumPermittivity;
  return {.gain = -std::expm1(-loss / permittivity) / loss, .loss = loss};
}

EdgeMedium Media::uniform(int material, int axis) const {
  const Material& stated = materials_[material];
  EdgeMedium medium;
  if (stated.poles.empty()) {
    medium = conducting(stated.permittivity[axis], stated.conductivity);
  } else {
    const Share all{material, 1};
    medium.branches = {dispersion_.branch(1, {&all, 1}, unit_along(axis))};
  }
  medium.material = material;
  return medium;
}

Blend Media::blend_at(const Geometry::Stack& stack, const Vec3& point, double side) const {
  Vec3 from = point;
  Vec3 to = point;
  for (int a = 0; a < 3; ++a) {
    from[a] -= side / 2;
    to[a] += side / 2;
  }
  return geometry_.blend(stack, from, to);
}

/// One branch for the layers side by side, and one for each of them in series.
EdgeMedium Media::exactly_dispersive(const Blend& blend, int axis) const {
  const std::optional<int> aligned = normal_axis(blend);
  const double across = aligned ? static_cast<double>(aligned == axis) : blend.normal[axis][axis];
  const std::span<const Share> shares(blend.shares.data(), blend.shares.size());
  EdgeMedium medium;
  if (across < 1) medium.branches = {dispersion_.branch(1 - across, shares, unit_along(axis))};
  for (const auto& [material, fraction] : across > 0 ? shares : shares.first(0)) {
    const Share all{material, 1};
    medium.branches.push_back(dispersion_.branch(across * fraction, {&all, 1}, unit_along(axis)));
  }
  return medium;
}

/// The one mixture side by side that has the average's value and slope in the middle of the band.
EdgeMedium Media::linearly_dispersive(const Blend& blend, int axis) const {
  const auto inverses = inverses_of(blend, [&](int material) { return central_[material][axis]; });
  const double across = blend.normal[axis][axis];
  const double inverse = inverses.mixed(across);
  std::vector<Share> shares(blend.shares.begin(), blend.shares.end());
  for (auto& [material, fraction] : shares) {
    fraction *= (across / std::pow(central_[material][axis], 2) +
                 (1 - across) * std::pow(inverses.along, 2)) /
                (inverse * inverse);
  }
  // Conduction moves out of the branch, so that the couplings see the current too.
  Branch branch = dispersion_.branch(1, shares, unit_along(axis));
  const double loss = std::exchange(branch.loss, 0);
  branch.permittivity += loss / 2;
  return {.loss = loss, .branches = {std::move(branch)}};
}

EdgeMedium Media::blended(const Blend& blend, int axis) const {
  if (blend.shares.size() < 2) {
    return uniform(blend.shares.empty() ? 0 : blend.shares[0].material, axis);
  }
  const auto any = [&](const auto& holds) {
    return std::ranges::any_of(blend.shares, holds, &Share::material);
  };
  if (any([&](int material) { return !materials_[material].poles.empty(); })) {
    return normal_axis(blend) || any([&](int material) { return is_plasmonic(material); })
               ? exactly_dispersive(blend, axis)
               : linearly_dispersive(blend, axis);
  }
  if (!any([&](int material) { return materials_[material].conductivity > 0; })) {
    return {.gain = inverse_tensor(blend, central_)[axis][axis]};
  }
  const std::complex permittivity =
      1.0 / inverses_of(blend, [&](int material) {
              return materials_[material].permittivity_at(center_frequency_, axis);
            }).mixed(blend.normal[axis][axis]);
  const double omega_epsilon0 = 2 * std::numbers::pi * center_frequency_ * kVacuumPermittivity;
  return conducting(permittivity.real(), std::max(permittivity.imag(), 0.0) * omega_epsilon0);
}

EdgeMedium Media::on_edge(const Geometry::Stack& stack, const Index3& cell, int axis) const {
  if (const auto metal = geometry_.metal_on_edge(stack, cell, axis)) {
    EdgeMedium medium = uniform(*metal, axis);
    medium.touches_metal = true;
    return medium;
  }
  const YeeValue edge{grid_.wrapped(cell), axis};
  Blend blend = blend_at(stack, place_of(edge), couples_ ? 2 : 1);
  if (couples_ && blend.shares.size() > 1) {
    const Blend narrow = blend_at(stack, place_of(edge));
    // Nodes do the smoothing at plasmonic metal.
    const bool has_metal = std::ranges::any_of(
        blend.shares, [&](const Share& share) { return is_plasmonic(share.material); });
    blend = has_metal ? narrow : sharpened(blend, narrow);
  }
  EdgeMedium medium = blended(blend, axis);
  const double open = conformal_ ? open_length(geometry_, stack, edge.cell, axis) : 1;
  if (open == 1) return medium;
  if (open == 0) return {.touches_metal = true};
  // The stored E is the mean over the whole edge.
  medium.gain *= open;
  medium.loss /= open;
  for (Branch& branch : medium.branches) branch.weight *= open;
  medium.material = EdgeMedium::kBlended;
  medium.touches_metal = true;
  return medium;
}

double Media::on_face(const Geometry::Stack& stack, const Index3& cell, int axis) const {
  const YeeValue face{grid_.wrapped(cell), kMagnetic + axis};
  const double open = conformal_ ? open_area(geometry_, grid_, stack, face.cell, axis) : 1;
  if (open == 0) return 0;
  if (!magnetic_) return 1 / open;
  const Blend blend = blend_at(stack, place_of(face));
  if (blend.shares.empty()) return 1 / open;
  const auto permeability = [&](int material) { return materials_[material].permeability[axis]; };
  return inverses_of(blend, permeability).mixed(blend.normal[axis][axis]) / open;
}

Geometry::Stack Media::around(const Index3& cell) const {
  return geometry_.narrowed(geometry_.everything(), box_at(cell));
}

std::complex<double> Media::relative(const YeeValue& value, double frequency) const {
  if (value.component >= kMagnetic) return 1 / gain(value);
  const EdgeMedium medium = on_edge(around(value.cell), value.cell, value.component);
  std::complex<double> inverse = medium.gain;
  for (const Branch& branch : medium.branches) inverse += dispersion_.inverse_at(branch, frequency);
  if (inverse == 0.0) return kInfinity;
  // The loss acts on E from before the step.
  const std::complex turn = std::polar(1.0, -2 * std::numbers::pi * frequency * grid_.time_step);
  return 1.0 / inverse + medium.loss / (turn - 1.0);
}

double Media::gain(const YeeValue& value) const {
  if (value.component >= kMagnetic) {
    return has_face_gains_ ? on_face(around(value.cell), value.cell, value.component - kMagnetic)
                           : 1;
  }
  const EdgeMedium medium = on_edge(around(value.cell), value.cell, value.component);
  double gain = medium.gain;
  for (const Branch& branch : medium.branches) gain += branch.weight * dispersion_.gain(branch);
  return gain;
}

}  // namespace maxton::fdtd
