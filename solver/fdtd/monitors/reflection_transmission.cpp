#include <fmt/core.h>

#include <numbers>
#include <numeric>
#include <ranges>

#include "solver/core/constants.hpp"
#include "solver/core/errors.hpp"
#include "solver/fdtd/monitors/exit_medium.hpp"
#include "solver/fdtd/monitors/incident.hpp"
#include "solver/fdtd/monitors/kinds.hpp"
#include "solver/fdtd/monitors/orders.hpp"
#include "solver/fdtd/monitors/summary.hpp"
#include "solver/fdtd/sources/wave_model.hpp"

namespace maxton::fdtd {
namespace {

const IncidentWave& leading_wave(const Setting& setting) {
  const std::vector<IncidentWave>& waves = only_plane_waves(setting);
  const auto shares_its_plane = [&](const IncidentWave& wave) {
    return wave.total_field().is_plane() && wave.sign() == waves.front().sign();
  };
  if (std::ranges::all_of(waves, shares_its_plane)) return waves.front();
  throw SceneError(setting.key + ".type",
                   "needs a cell that repeats across the wave, lit from one side; make those "
                   "sides periodic in [boundary], or use cross_section for a lone object");
}

/// How far from order 0 a wave can travel, anywhere in the band. Runs for single frequencies are
/// joined, so they must all find the same.
Vec3 reach_of_orders(const Setting& setting, const IncidentWave& wave,
                     const std::optional<ExitMedium>& exit) {
  // The grid's dispersion lets an order travel a little past its true cut-off.
  constexpr double kMargin = 1.02;
  const double high = setting.scene.band.high;
  const double in_vacuum = 2 * std::numbers::pi * high / kLightSpeed;
  const double lit = std::max(wave.index(high), wave.index(setting.scene.band.low));
  Vec3 reach;
  for (int a = 0; a < 3; ++a) {
    const double tilt = wave.stated().run_per_frequency
                            ? in_vacuum * lit * wave.stated().heading.travel[a]
                            : setting.grid.axes[a].wavenumber();
    reach[a] = kMargin * in_vacuum * std::max(lit, exit ? exit->index() : 0) + std::abs(tilt);
  }
  return reach;
}

/// The squared wavenumber along a plane past which a wave takes no power into a medium. A lossy
/// one takes power from all.
double cutoff_squared(const Material& material, double frequency, double time_step) {
  constexpr double kNoLoss = 1e-4;
  if (material.is_perfect_conductor()) return HUGE_VAL;
  double most = -HUGE_VAL;
  for (int a = 0; a < 3; ++a) {
    const std::complex permittivity = material.permittivity_at(frequency, a);
    if (permittivity.imag() > kNoLoss * std::abs(permittivity)) return HUGE_VAL;
    most = std::max(most, permittivity.real());
  }
  return most * material.permeability.most() * std::pow(vacuum_wavenumber(frequency, time_step), 2);
}

/// The power that leaves by one side.
struct Outflow {
  double total = 0;
  /// What evanescent orders give to the absorber or take from it. Open space would have none.
  double spurious = 0;
};

/// Reflected power is all that crosses the plane just before the source's.
class ReflectionTransmissionMonitor final : public SpectralMonitor {
 public:
  explicit ReflectionTransmissionMonitor(const Setting& setting)
      : grid_(setting.grid),
        absorber_cells_(setting.scene.pml_cells),
        waves_(only_plane_waves(setting)),
        wave_(leading_wave(setting)),
        exit_(ExitMedium::find(setting, wave_.normal(), wave_.sign())),
        orders_(grid_, wave_.normal(), reach_of_orders(setting, wave_, exit_)) {
    const int sign = wave_.sign();
    const int face = wave_.total_field().face(wave_.normal(), sign > 0 ? 0 : 1);
    strips_ = orders_.strips({{}, {}, {{face - sign, sign > 0 ? face - 1 : face, 1}}});
    reflecting_strips_ = std::ssize(strips_);
    reflecting_plane_ = grid_.axes[wave_.normal()].position(face - 0.75 * sign);
    if (exit_) std::ranges::move(orders_.strips(exit_->plane()), std::back_inserter(strips_));
  }

  [[nodiscard]] std::vector<Patch> patches() const override { return patches_of(strips_); }
  [[nodiscard]] double array_bytes() const override {
    return 2.0 * sizeof(double) * orders_.size();
  }
  /// An order near its cut-off lingers for thousands of periods. Waiting for it is of no use past
  /// the error that its echo from the absorber makes.
  [[nodiscard]] double share_that_matters(double frequency) const override {
    constexpr double kEchoNepersACell = 1.2;
    constexpr double kHarmlessEcho = 1e-3;
    constexpr double kLoosest = 100;
    const double steepness = wave_.model().incidence.least_order_steepness(frequency);
    const double echo = std::exp(-kEchoNepersACell * absorber_cells_ * steepness);
    return std::clamp(echo / kHarmlessEcho, 1.0, kLoosest);
  }

  void report(const Spectra& spectra, Table& table) const override {
    std::array totals = {column_beside(table, "reflectance", "1"),
                         column_beside(table, "transmittance", "1")};
    const std::vector<double> frequencies = table.columns[0].values;
    std::array<std::vector<double>, 2> by_order;
    by_order.fill(std::vector<double>(frequencies.size() * orders_.size()));
    spectra([&](const Phasors& at) {
      const auto shares = [&](int side) {
        return std::span(by_order[side])
            .subspan(std::size_t{1} * at.index * orders_.size(), orders_.size());
      };
      const std::array flows = {measure(at, 0, shares(0)), measure(at, 1, shares(1))};
      // Both count at the first interface, where a lossy medium has left only this much.
      const double left = wave_.model().share_left(at.frequency, reflecting_plane_);
      const double incident =
          left * incident_power(at.frequency) + flows[0].spurious / left - flows[1].spurious;
      // Adding 0 leaves no minus sign on a zero.
      for (const int side : {0, 1}) {
        const double outwards = side == 0 ? -incident * left : incident;
        totals[side].values[at.index] = flows[side].total / outwards + 0;
        for (double& share : shares(side)) share = share / outwards + 0;
      }
    });
    if (exit_ && !exit_->is_uniform()) std::ranges::fill(by_order[1], NAN);

    for (Column& total : totals) add_with_peak(table, std::move(total));
    if (wave_.stated().angle_at && !wave_.stated().run_per_frequency) {
      Column& angle = table.columns.emplace_back("angle", "rad", 1, frequencies);
      for (double& value : angle.values) value = wave_.angle(value);
    }
    const std::vector<ArrayAxis> axes = {
        {"frequency", std::ssize(frequencies)}, add_order_axis(table, 0), add_order_axis(table, 1)};
    table.arrays.push_back({"order_reflectance", "1", axes, std::move(by_order[0])});
    table.arrays.push_back({"order_transmittance", "1", axes, std::move(by_order[1])});
  }

 private:
  [[nodiscard]] double incident_power(double frequency) const {
    if (!wave_.reaches(frequency)) return NAN;
    const Incident incident(waves_, frequency);
    double power = 0;
    for (const Strip& strip : std::span(strips_).first(reflecting_strips_)) {
      power += strip.power(incident.on(strip.electric), incident.on(strip.magnetic));
    }
    return power;
  }

  /// The power along the normal on the lit side, 0, or the far one. Adds each order's to `orders`.
  Outflow measure(const Phasors& at, int side, std::span<double> orders) const {
    const Range strips = side == 0 ? Range{0, reflecting_strips_}
                                   : Range{reflecting_strips_, static_cast<int>(strips_.size())};
    const Material* medium = side == 0                      ? &wave_.model().layers.entrance
                             : exit_ && exit_->is_uniform() ? &exit_->material()
                                                            : nullptr;
    const double cutoff =
        medium != nullptr ? cutoff_squared(*medium, at.frequency, grid_.time_step) : HUGE_VAL;
    const auto travels = [&](int order) { return orders_.wavenumber_squared(order) <= cutoff; };
    const bool any_travels = std::ranges::any_of(std::views::iota(0, orders_.size()), travels);
    Outflow flow;
    for (int i = strips.begin; i < strips.end; ++i) {
      const Strip& strip = strips_[i];
      const auto loss_factor = [&](int order) {
        return side == 0
                   ? 1
                   : exit_->loss_factor(strip, at.frequency, orders_.wavenumber_squared(order));
      };
      const PatchValues e = at.of(2 * i);
      const PatchValues h = at.of(2 * i + 1);
      const std::vector<double> powers = orders_.powers(strip, e, h);
      double rest = strip.power(e, h);
      for (int order = 0; order < orders_.size(); ++order) {
        rest -= powers[order];
        const double entering = travels(order) ? powers[order] * loss_factor(order) : 0;
        orders[order] += entering;
        flow.total += entering;
        flow.spurious += travels(order) ? 0 : powers[order];
      }
      // On graded cells the orders miss a little of what travels.
      if (any_travels) {
        flow.total += rest * loss_factor(orders_.zeroth());
      } else {
        flow.spurious += rest;
      }
    }
    return flow;
  }

  ArrayAxis add_order_axis(Table& table, int side) const {
    const Range orders = orders_.along(side);
    const int stated = grid_.axes[orders_.axes()[side]].stated;
    ArrayAxis axis{fmt::format("order_{}", kAxisNames[stated]), orders.size()};
    std::vector<double> numbers(orders.size());
    std::iota(numbers.begin(), numbers.end(), orders.begin);
    table.arrays.push_back({axis.name, "1", {axis}, std::move(numbers)});
    return axis;
  }

  const Grid& grid_;
  int absorber_cells_;
  const std::vector<IncidentWave>& waves_;
  const IncidentWave& wave_;
  std::optional<ExitMedium> exit_;
  Orders orders_;
  /// The lit side's come first.
  std::vector<Strip> strips_;
  int reflecting_strips_ = 0;
  /// Between their E and their H.
  double reflecting_plane_ = 0;
};

}  // namespace

std::unique_ptr<SpectralMonitor> make_monitor(const ReflectionTransmission& /*stated*/,
                                              const Setting& setting) {
  return std::make_unique<ReflectionTransmissionMonitor>(setting);
}

}  // namespace maxton::fdtd
