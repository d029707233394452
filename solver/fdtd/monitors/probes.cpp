#include "solver/fdtd/monitors/probes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "solver/core/constants.hpp"
#include "solver/fdtd/checks.hpp"

namespace maxton::fdtd {

Probes::Probes(const Scene& scene, const Grid& grid, const Grid& stepped, const Geometry& geometry,
               double field_unit)
    : time_step_(grid.time_step) {
  for (const Monitor& monitor : scene.monitors) {
    const auto* probe = std::get_if<Probe>(&monitor);
    if (probe == nullptr) continue;
    require_in_region(grid, probe->position,
                      fmt::format("monitors.{}.position", &monitor - scene.monitors.data()));
    traces_.push_back(
        {probe->name, {grid, stepped, geometry, probe->position, field_unit, columns_}});
  }
}

void Probes::take(std::span<const double> row) {
  for (Trace& trace : traces_) {
    std::array<double, kComponents> sample{};
    std::ranges::transform(trace.reader.read(row), sample.begin(),
                           [](std::complex<double> value) { return value.real(); });
    for (int axis = 0; axis < 3 && rows_taken_ > 0; ++axis) {
      trace.electric.push_back(trace.latest[kElectric + axis]);
      trace.magnetic.push_back((trace.latest[kMagnetic + axis] + sample[kMagnetic + axis]) / 2);
    }
    double strength = 0;
    for (int c = 0; c < kComponents; ++c) {
      const double value = sample[c] * (c < kMagnetic ? 1 : kVacuumImpedance);
      strength += value * value;
    }
    trace.peak = std::max(trace.peak, strength);
    trace.recent_peak = std::max(trace.recent_peak, strength);
    trace.latest.assign(sample.begin(), sample.end());
  }
  ++rows_taken_;
}

double Probes::take_level() {
  double most = 0;
  for (Trace& trace : traces_) {
    if (trace.peak > 0) most = std::max(most, std::exchange(trace.recent_peak, 0) / trace.peak);
  }
  return std::sqrt(most);
}

void Probes::transfer(Archive& archive) {
  archive.value("probe_rows", rows_taken_);
  for (Trace& trace : traces_) {
    archive.value("probes/" + trace.name + "/peak", trace.peak);
    archive.value("probes/" + trace.name + "/recent_peak", trace.recent_peak);
    archive.list("probes/" + trace.name + "/latest", trace.latest);
    archive.list("probes/" + trace.name + "/E", trace.electric);
    archive.list("probes/" + trace.name + "/H", trace.magnetic);
  }
}

std::vector<Table> Probes::tables() const {
  if (traces_.empty()) return {};
  Column time{"time", "s", 1, {}};
  for (std::int64_t step = 1; step < rows_taken_; ++step) {
    time.values.push_back(static_cast<double>(step) * time_step_);
  }
  std::vector<Table> tables;
  tables.reserve(traces_.size());
  for (const Trace& trace : traces_) {
    tables.push_back({"monitors/" + trace.name,
                      {time, {"E", "V/m", 3, trace.electric}, {"H", "A/m", 3, trace.magnetic}},
                      trace.name});
  }
  return tables;
}

}  // namespace maxton::fdtd
