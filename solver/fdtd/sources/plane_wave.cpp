// A plane wave's drive: one signal for each component on each plane along the layers' normal.
// Where it is tilted along an open axis, each value filters that signal to get its own phase.

#include <algorithm>
#include <optional>

#include "solver/core/constants.hpp"
#include "solver/core/errors.hpp"
#include "solver/fdtd/sources/filters.hpp"
#include "solver/fdtd/sources/surface.hpp"
#include "solver/fdtd/sources/wave_model.hpp"

namespace maxton::fdtd {
namespace {

using Complex = std::complex<double>;
using Model = IncidentWave::Model;

constexpr double kTapSpacing = 0.15;
constexpr double kTolerance = 3e-5;
/// Echoes from graded cells come at other delays, and would take many taps to follow so closely.
constexpr double kGradedTolerance = 2e-4;
constexpr double kWorstError = 2e-2;

double tolerance_for(const Model& wave) {
  const auto echoes = [&](int pair) {
    return wave.is_tilted_freely(pair) && !wave.grid.axes[wave.axis_of(pair)].is_uniform();
  };
  return echoes(0) || echoes(1) ? kGradedTolerance : kTolerance;
}

/// Numbers the components and planes that need a signal.
class Planes {
 public:
  Planes(const Model& wave, double frequency)
      : normal_(wave.layers.normal),
        first_(wave.cells[normal_].begin),
        fields_(wave.along_normal(frequency)) {
    constexpr double kRounding = 1e-12;
    for (int c = 0; c < kComponents; ++c) {
      numbers_[c].assign(fields_[c].size(), -1);
      if (std::ranges::all_of(fields_[c],
                              [](Complex value) { return std::abs(value) < kRounding; })) {
        std::ranges::fill(fields_[c], 0);
      }
    }
  }

  /// None for a field that is zero.
  std::optional<int> number_of(const YeeValue& value) {
    const int plane = value.cell[normal_] - first_;
    if (fields_[value.component][plane] == 0.0) return std::nullopt;
    int& number = numbers_[value.component][plane];
    if (number < 0) {
      number = static_cast<int>(used_.size());
      used_.emplace_back(value.component, plane);
    }
    return number;
  }
  [[nodiscard]] const std::vector<std::pair<int, int>>& used() const { return used_; }

 private:
  int normal_;
  int first_;
  LayerColumn::Fields fields_;
  std::array<std::vector<int>, kComponents> numbers_;
  std::vector<std::pair<int, int>> used_;
};

/// The factor that the two axes along the layers give a value.
class Sideways {
 public:
  Sideways(const Model& wave, const Excitation& excitation)
      : wave_(wave), index_(wave.index(excitation.band().center())) {
    if (wave.is_tilted_freely(0) || wave.is_tilted_freely(1)) {
      filters_.emplace(excitation, kTapSpacing, tolerance_for(wave));
    }
    for (const int pair : {0, 1}) {
      if (!wave.is_tilted_freely(pair)) {
        waves_[pair] = {wave.wave_across(pair, excitation.band().center())};
        continue;
      }
      places_[pair] = std::size_t{2} * wave.cells[wave.axis_of(pair)].size();
      for (const double frequency : filters_->frequencies()) {
        waves_[pair].push_back(wave.wave_across(pair, frequency));
      }
    }
    taps_.resize(places_[0] * places_[1]);
    if (!filters_) taps_.front() = {{0, 1}};
  }

  /// The part that is the same at all frequencies.
  [[nodiscard]] Complex fixed(const YeeValue& value) const {
    Complex factor = 1;
    for (const int pair : {0, 1}) {
      if (places_[pair] == 1) factor *= at(pair, 0, place_of(pair, value));
    }
    return factor;
  }

  /// The rest.
  const std::vector<FilterTap>& taps(const YeeValue& value) {
    const std::array places = {place_of(0, value) % places_[0], place_of(1, value) % places_[1]};
    std::vector<FilterTap>& taps = taps_[places[0] * places_[1] + places[1]];
    if (!taps.empty()) return taps;
    std::vector<Complex> response(filters_->frequencies().size(), 1);
    const Vec3 position = wave_.grid.position(value.cell, value.component);
    double path = 0;
    for (const int pair : {0, 1}) {
      if (places_[pair] == 1) continue;
      for (std::size_t i = 0; i < response.size(); ++i) response[i] *= at(pair, i, places[pair]);
      const int a = wave_.axis_of(pair);
      path += (position[a] - wave_.center[a]) * wave_.stated.heading.travel[a];
    }
    return taps = filters_->fit(response, path * index_ / kLightSpeed);
  }

  [[nodiscard]] int usual_taps() const { return filters_ ? 6 : 1; }
  [[nodiscard]] double worst_error() const { return filters_ ? filters_->worst_error() : 0; }

 private:
  /// Counts nodes and cells in turn.
  [[nodiscard]] std::size_t place_of(int pair, const YeeValue& value) const {
    const int a = wave_.axis_of(pair);
    return 2 * (value.cell[a] - wave_.cells[a].begin) + (is_staggered(value.component, a) ? 1 : 0);
  }
  [[nodiscard]] Complex at(int pair, std::size_t frequency, std::size_t place) const {
    return waves_[pair][frequency][place % 2][place / 2];
  }

  const Model& wave_;
  double index_;
  std::optional<Filters> filters_;
  std::array<std::vector<AxisWave>, 2> waves_;
  std::array<std::size_t, 2> places_ = {1, 1};
  std::vector<std::vector<FilterTap>> taps_;
};

}  // namespace

Emission emit(const Model& wave, const Excitation& excitation, const std::string& key) {
  const double frequency = excitation.band().center();
  const double amplitude = wave.stated.amplitude * excitation.scale();
  const bool analytic = wave.grid.is_complex();
  Emission emission{{}, {}, std::abs(amplitude)};
  Planes planes(wave, frequency);
  Sideways sideways(wave, excitation);
  const std::vector<Coupling> couplings = couplings_of(wave.total, wave.grid);
  std::int64_t values = 0;
  for (const Coupling& coupling : couplings) values += volume(coupling.cells);
  emission.terms.reserve(values * sideways.usual_taps() * (analytic ? 2 : 1));
  for (const Coupling& coupling : couplings) {
    for_each_index(coupling.cells, [&](const Index3& cell) {
      const YeeValue partner = coupling.partner_of(cell);
      const std::optional<int> plane = planes.number_of(partner);
      if (!plane) return;
      const YeeValue value{cell, coupling.component};
      const Complex weight = amplitude * coupling.weight * sideways.fixed(partner);
      for (const auto& [delay, share] : sideways.taps(partner)) {
        emission.terms.push_back({value, analytic ? 2 * *plane : *plane, delay, share * weight});
        if (analytic)
          emission.terms.push_back({value, 2 * *plane + 1, delay, Complex(0, share) * weight});
      }
    });
  }
  if (sideways.worst_error() > kWorstError) {
    throw SceneError(key + ".angle",
                     "the cells are too wide to carry a tilted wave across so large a total-field "
                     "box; refine the grid, or narrow the spectrum");
  }

  const auto transfer = [&](double each, std::span<Complex> phasors) {
    const LayerColumn::Fields fields = wave.along_normal(each);
    const Complex early = excitation.half_step_early(each);
    std::ranges::transform(planes.used(), phasors.begin(), [&](const auto& used) {
      return fields[used.first][used.second] * (used.first < kMagnetic ? early : 1);
    });
  };
  const double reach =
      std::max(wave.column.crossing_time(frequency),
               std::abs(wave.to_center.length) * wave.index(frequency) / kLightSpeed);
  emission.signals = excitation.respond(planes.used().size(), transfer, reach, analytic);
  remove_advance(emission);
  return emission;
}

}  // namespace maxton::fdtd
