#include "solver/core/errors.hpp"
#include "solver/fdtd/checks.hpp"
#include "solver/fdtd/monitors/dipole_box.hpp"
#include "solver/fdtd/monitors/kinds.hpp"
#include "solver/fdtd/monitors/summary.hpp"
#include "solver/fdtd/monitors/surface.hpp"

namespace maxton::fdtd {
namespace {

/// The axis across which the monitor is a plane, or none for a box. A size of zero along the flat
/// axis of a 2D scene stands for all of it.
std::optional<int> normal_of(const Flux& flux, const Setting& setting) {
  std::vector<int> thin;
  for (int a = 0; a < 3; ++a) {
    if (flux.size[a] == 0 && !setting.grid.axes[a].flat()) thin.push_back(a);
  }
  if (thin.size() > 1) std::erase_if(thin, [&](int a) { return setting.grid.axes[a].single(); });
  if (thin.size() > 1) {
    throw SceneError(setting.key + ".size",
                     "is a line or a point, which no power crosses; give one size of 0 for a "
                     "plane, or none for a box");
  }
  return thin.empty() ? std::nullopt : std::optional(thin.front());
}

class FluxMonitor final : public SpectralMonitor {
 public:
  FluxMonitor(const Flux& flux, const Setting& setting) {
    require_in_region(setting.grid, flux.center, setting.key + ".center");
    const std::optional<int> normal = normal_of(flux, setting);
    require_room_for_near_fields(setting);
    std::array<Cover, 3> box;
    for (int a = 0; a < 3; ++a) {
      const Axis& axis = setting.grid.axes[a];
      box[a] = a == normal ? Cover::plane(axis, flux.center[a])
                           : Cover::between(axis, flux.center[a] - flux.size[a] / 2,
                                            flux.center[a] + flux.size[a] / 2);
    }
    strips_ = strips_of(box);
    if (strips_.empty()) {
      throw SceneError(setting.key + ".size",
                       "makes a box with no face that power can cross, since it fills the closed "
                       "region; shrink it, or give one size of 0 for a plane");
    }
  }

  [[nodiscard]] std::vector<Patch> patches() const override { return patches_of(strips_); }

  void report(const Spectra& spectra, Table& table) const override {
    Column power = column_beside(table, "power", "W");
    spectra([&](const Phasors& at) { power.values[at.index] = flux_through(strips_, at); });
    add_with_peak(table, std::move(power));
  }

 private:
  std::vector<Strip> strips_;
};

}  // namespace

std::unique_ptr<SpectralMonitor> make_monitor(const Flux& flux, const Setting& setting) {
  return std::make_unique<FluxMonitor>(flux, setting);
}

}  // namespace maxton::fdtd
