#include "solver/fdtd/monitors/spectral_plan.hpp"

#include <fmt/core.h>

#include "solver/core/constants.hpp"
#include "solver/fdtd/monitors/kinds.hpp"
#include "solver/fdtd/sources/sources.hpp"

namespace maxton::fdtd {

int sampling_stride(const Scene& scene, const Grid& grid, const Sources& sources) {
  // Samples at a rate r take a frequency f for r - f.
  const double longest = 1 / (grid.time_step * (sources.highest_frequency() + scene.band.high));
  const int stride = static_cast<int>(std::clamp(longest, 1.0, 1e6));
  for (const int multiple : {24, 6, 3}) {
    if (stride >= multiple) return round_down(stride, multiple);
  }
  return stride;
}

Table SpectralPlan::Entry::empty_table(const std::vector<double>& frequencies) const {
  Column wavelength{"wavelength", "m", 1, frequencies};
  for (double& value : wavelength.values) value = kLightSpeed / value;
  return {"monitors/" + name,
          {{"frequency", "Hz", 1, frequencies}, std::move(wavelength)},
          monitor->has_columns() ? name : ""};
}

SpectralPlan::SpectralPlan(const Scene& scene, const Grid& grid, const Grid& stepped,
                           const Media& media, const Sources& sources)
    : layout_{{}, grid.is_complex() ? 2 : 1, static_cast<int>(scene.band.points.size())},
      stride_(sampling_stride(scene, grid, sources)) {
  for (std::size_t i = 0; i < scene.monitors.size(); ++i) {
    const Setting setting{scene, grid, media, sources, fmt::format("monitors.{}", i)};
    Entry entry{
        name_of(scene.monitors[i]), make_spectral_monitor(scene.monitors[i], setting), {}, {}};
    if (!entry.monitor) continue;
    sources.require_spectrum(setting.key);
    for (const Patch& patch : entry.monitor->patches()) {
      const StoredPatch& stored = entry.patches.emplace_back(stepped, patch).stored();
      const auto found = std::ranges::find(layout_.patches, stored);
      entry.sums.push_back(static_cast<int>(found - layout_.patches.begin()));
      if (found == layout_.patches.end()) layout_.patches.push_back(stored);
    }
    entries_.push_back(std::move(entry));
  }
}

double SpectralPlan::bytes_per_frequency(const Entry& entry) const {
  double values = 0;
  for (const FoldedPatch& patch : entry.patches) {
    values += static_cast<double>(volume(patch.stored().places()));
  }
  return sizeof(std::complex<double>) * values * layout_.parts;
}

int SpectralPlan::frequencies_at_once(const Entry& entry) const {
  // Enough for every thread to have one, and seldom more than stays in the caches.
  constexpr double kMostBytes = 256e6;
  constexpr double kCachedBytes = 8e6;
  constexpr double kUsualThreads = 16;
  const double bytes = bytes_per_frequency(entry);
  const double count = std::min(kMostBytes / bytes, std::max(kCachedBytes / bytes, kUsualThreads));
  return static_cast<int>(std::clamp<double>(count, 1, layout_.frequencies));
}

double SpectralPlan::report_bytes() const {
  double most = 0;
  // The sums as they are stored, and unfolded.
  for (const Entry& entry : entries_) {
    most = std::max(most, 2 * bytes_per_frequency(entry) * frequencies_at_once(entry));
  }
  return most;
}

double SpectralPlan::result_bytes() const {
  constexpr double kColumnBytes = 5 * sizeof(double);
  double bytes = 0;
  for (const Entry& entry : entries_) bytes += kColumnBytes + entry.monitor->array_bytes();
  return bytes * layout_.frequencies;
}

}  // namespace maxton::fdtd
