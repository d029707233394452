#include "solver/fdtd/sources/cutoff.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "solver/core/constants.hpp"
#include "solver/fdtd/geometry/features.hpp"

namespace maxton::fdtd {
namespace {

/// The sine of 85°. Nearer to cut-off, pulses would last for thousands of periods.
constexpr double kSteepestSine = 0.9961947;
/// The least share of its frequency by which a pulse may be asked to keep off a far cut-off.
constexpr double kLeastClearance = 0.004;

/// Among more, each carries next to nothing.
constexpr double kMostOrders = 100;

double length(const Vec3& vector) { return std::hypot(vector[0], vector[1], vector[2]); }

}  // namespace

Incidence::Incidence(const Scene& scene, const PlaneWave& wave, Layers layers)
    : heading_(wave.heading),
      layers_(std::move(layers)),
      band_(scene.band),
      absorber_index_(scene.background.index(scene.band)),
      exit_is_open_(scene.boundary[layers_.normal][1 - layers_.entrance_side()] == Boundary::pml),
      tuned_(wave.angle_at.value_or(scene.band.center())) {
  for (int a = 0; a < 3; ++a) {
    periodic_[a] = scene.is_periodic(a);
    is_bloch_ = is_bloch_ || (periodic_[a] && heading_.travel[a] != 0);
    const auto ends = [&](std::size_t object) {
      return std::isfinite(bounds_of(scene.objects[object].shape).size(a));
    };
    if (layers_.closed && a != layers_.normal && std::ranges::any_of(layers_.others, ends)) {
      // Between walls, a cell repeats as its mirror image does.
      periods_[a] = (periodic_[a] ? 1 : 2) * scene.region.size[a];
    }
  }
  if (band_.points.empty()) band_.points = {band_.low, band_.high};
}

double Incidence::index(const Material& material, double frequency) const {
  return index_for(material, heading_, band_, frequency);
}

Vec3 Incidence::across(double frequency) const {
  Vec3 across{};
  for (int a = 0; a < 3; ++a) {
    if (a == layers_.normal) continue;
    const double fixed_at = periodic_[a] ? tuned_ : frequency;
    across[a] = heading_.travel[a] * index(layers_.entrance, fixed_at) * fixed_at / frequency;
  }
  return across;
}

double Incidence::sine(double frequency) const {
  return length(across(frequency)) / index(layers_.entrance, frequency);
}

bool Incidence::reaches(double frequency) const {
  return !is_bloch_ || sine(frequency) <= std::max(kSteepestSine, sine(tuned_) * (1 + 1e-12));
}

Band Incidence::reached() const {
  Band band;
  std::ranges::copy_if(band_.points, std::back_inserter(band.points),
                       [&](double frequency) { return reaches(frequency); });
  if (band.points.empty()) return band;
  band.low = std::ranges::min(band.points);
  band.high = std::ranges::max(band.points);
  return band;
}

double Incidence::along_normal(const Material& material, double frequency) const {
  return std::pow(index(material, frequency), 2) - std::pow(length(across(frequency)), 2);
}

bool Incidence::leaves_freely() const {
  constexpr double kLittleLoss = 0.1;
  if (!exit_is_open_ || layers_.exit.is_perfect_conductor()) return false;
  const std::complex permittivity = layers_.exit.permittivity_at(band_.center(), layers_.normal);
  return permittivity.imag() < kLittleLoss * permittivity.real();
}

Limits Incidence::within_cutoffs(const Band& band, Limits limits) const {
  const auto cutoff_in = [&](const Material& material) {
    constexpr int kHalvings = 50;
    double low = 0;
    double high = limits.ceiling;
    for (int i = 0; i < kHalvings; ++i) {
      const double middle = (low + high) / 2;
      (along_normal(material, middle) > 0 ? high : low) = middle;
    }
    return high;
  };
  if (!is_bloch_) return limits;
  limits.floor = std::max(limits.floor, cutoff_in(layers_.entrance));
  if (!leaves_freely()) return limits;
  const double far = cutoff_in(layers_.exit);
  if (far <= band.low) {
    limits.floor = std::max(limits.floor, std::min(far, (1 - kLeastClearance) * band.low));
  } else if (far >= band.high) {
    limits.ceiling = std::min(limits.ceiling, std::max(far, (1 + kLeastClearance) * band.high));
  }
  return limits;
}

double Incidence::least_steepness() const {
  const double least_far = std::sqrt(1 - kSteepestSine * kSteepestSine);
  double least = absorber_index_;
  for (const double frequency : reached().points) {
    least = std::min(least, std::sqrt(along_normal(layers_.entrance, frequency)));
    if (!leaves_freely()) continue;
    least = std::min(
        least, std::max(std::sqrt(std::abs(along_normal(layers_.exit, frequency))), least_far));
  }
  return least / absorber_index_;
}

double Incidence::least_order_steepness(double frequency) const {
  const Vec3 zeroth = across(frequency);
  const auto least_in = [&](const Material& material) {
    const double index = this->index(material, frequency);
    Vec3 grating{};
    IndexBox orders;
    for (int a = 0; a < 3; ++a) {
      if (periods_[a] > 0) grating[a] = kLightSpeed / (frequency * periods_[a]);
      const double reach = periods_[a] > 0 ? (index + std::abs(zeroth[a])) / grating[a] + 1 : 0;
      orders[a] = Range{0, 1}.grown(static_cast<int>(std::min(reach, kMostOrders)));
    }
    double least = HUGE_VAL;
    for_each_index(orders, [&](const Index3& order) {
      double square = index * index;
      for (int a = 0; a < 3; ++a) square -= std::pow(zeroth[a] + order[a] * grating[a], 2);
      if (order != Index3{}) least = std::min(least, std::abs(square));
    });
    return std::sqrt(least) / absorber_index_;
  };
  return std::min(least_in(layers_.entrance), leaves_freely() ? least_in(layers_.exit) : HUGE_VAL);
}

double largest_bloch(const Scene& scene, int axis) {
  for (const Source& source : scene.sources) {
    const auto* wave = std::get_if<PlaneWave>(&source);
    if (wave == nullptr || !wave->run_per_frequency) continue;
    return 2 * std::numbers::pi * scene.band.high / kLightSpeed *
           std::abs(wave->heading.travel[axis]) *
           layers_of(scene, *wave, "sources").entrance.index(scene.band);
  }
  return std::abs(scene.bloch[axis]);
}

}  // namespace maxton::fdtd
