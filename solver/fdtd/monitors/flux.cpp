#include "solver/core/errors.hpp"
#include "solver/fdtd/checks.hpp"
#include "solver/fdtd/monitors/dipole_box.hpp"
#include "solver/fdtd/monitors/incident.hpp"
#include "solver/fdtd/monitors/kinds.hpp"
#include "solver/fdtd/monitors/summary.hpp"
#include "solver/fdtd/monitors/surface.hpp"
#include "solver/fdtd/sources/sources.hpp"
#include "solver/fdtd/sources/wave_model.hpp"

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

/// Whether some of the patches' values hold the total field, and others the scattered one.
bool is_cut_by(const TotalField& total, const std::vector<Patch>& patches) {
  std::array<bool, 2> found{};
  for (const Patch& patch : patches) {
    for_each_index(patch.cells, [&](const Index3& cell) {
      found[total.holds({cell, patch.component}) ? 1 : 0] = true;
    });
  }
  return found[0] && found[1];
}

/// The same wave, known wherever the patches lie outside its total field.
IncidentWave spread_over(const std::vector<Patch>& patches, const IncidentWave& wave,
                         const Media& media) {
  IncidentWave::Model model = wave.model();
  const int normal = wave.normal();
  const Axis& axis = model.grid.axes[normal];
  LayerColumn::Place place = model.column.place();
  const auto include = [](Range& range, const Range& more) {
    range = {std::min(range.begin, more.begin), std::max(range.end, more.end)};
  };
  for (const Patch& patch : patches) {
    for (const int a : {model.axis_of(0), model.axis_of(1)})
      include(model.cells[a], patch.cells[a]);
    // In a periodic cell it is already known on all that lies before its plane.
    if (!model.layers.closed) include(place.cells, patch.cells[normal] & Range{0, axis.cells});
  }
  include(model.cells[normal], place.cells);
  model.column = LayerColumn(model.grid, media, model.band, place);
  const double entry = axis.position(model.column.entry());
  model.to_center = Path(axis, entry, model.center[normal]);
  model.to_face =
      Path(axis, entry, axis.position(model.total.face(normal, model.layers.entrance_side())));
  return IncidentWave(std::make_shared<const IncidentWave::Model>(std::move(model)));
}

class FluxMonitor final : public SpectralMonitor {
 public:
  FluxMonitor(const Flux& flux, const Setting& setting) {
    require_in_region(setting.grid, flux.center, setting.key + ".center");
    const std::optional<int> normal = normal_of(flux, setting);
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
    const std::vector<IncidentWave>& waves = setting.sources.plane_waves();
    const std::vector<Patch> all = patches_of(strips_);
    if (waves.empty() || !is_cut_by(waves.front().total_field(), all)) return;
    for (const IncidentWave& wave : waves)
      missing_.push_back(spread_over(all, wave, setting.media));
  }

  [[nodiscard]] std::vector<Patch> patches() const override { return patches_of(strips_); }

  void report(const Spectra& spectra, Table& table) const override {
    Column power = column_beside(table, "power", "W");
    spectra([&](const Phasors& at) {
      power.values[at.index] = missing_.empty() ? flux_through(strips_, at) : total_flux(at);
    });
    add_with_peak(table, std::move(power));
    if (!missing_.empty()) {
      table.summary.emplace_back(
          "it crosses the edge of the total field, so the incident wave counts all over it");
    }
  }

 private:
  [[nodiscard]] double total_flux(const Phasors& at) const {
    const Incident incident(missing_, at.frequency);
    const TotalField& total = missing_.front().total_field();
    const auto whole_field = [&](int number) {
      const Strip& strip = strips_[number / 2];
      const Patch& patch = number % 2 == 0 ? strip.electric : strip.magnetic;
      const PatchValues wave = incident.on(patch);
      PatchValues values = at.of(number);
      std::size_t i = 0;
      for_each_index(patch.cells, [&](const Index3& cell) {
        if (!total.holds({cell, patch.component})) values[i] += wave[i];
        ++i;
      });
      return values;
    };
    return flux_through(strips_, {at.index, at.frequency, whole_field});
  }

  std::vector<Strip> strips_;
  /// The plane waves, if the grid holds them on only a part of the surface.
  std::vector<IncidentWave> missing_;
};

}  // namespace

std::unique_ptr<SpectralMonitor> make_monitor(const Flux& flux, const Setting& setting) {
  return std::make_unique<FluxMonitor>(flux, setting);
}

}  // namespace maxton::fdtd
