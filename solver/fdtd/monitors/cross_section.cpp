#include "solver/core/errors.hpp"
#include "solver/fdtd/monitors/kinds.hpp"
#include "solver/fdtd/monitors/stack_loss.hpp"
#include "solver/fdtd/monitors/summary.hpp"

namespace maxton::fdtd {
namespace {

std::array<Cover, 3> box_round(const TotalField& total, const Setting& setting) {
  if (total.is_plane()) {
    throw SceneError(setting.key + ".type",
                     "needs open sides round the objects, and this scene repeats across the wave; "
                     "use reflection_transmission, or make the sides pml");
  }
  return Cover::round(setting.grid, total.cells);
}

/// One box, just outside the total field. The flux of the whole field through it has three parts:
/// the incident wave's own, which is left out, the scattered field's, and the cross terms, which
/// are the extinction.
class CrossSectionMonitor final : public SpectralMonitor {
 public:
  explicit CrossSectionMonitor(const Setting& setting)
      : waves_(only_plane_waves(setting)),
        box_(box_round(waves_.front().total_field(), setting)),
        strips_(strips_of(box_)),
        stack_(setting, waves_.front(), box_) {
    for (const Axis& axis : setting.grid.axes) {
      if (axis.periodic()) period_ = axis.high() - axis.low;
    }
  }

  [[nodiscard]] std::vector<Patch> patches() const override {
    std::vector<Patch> patches = patches_of(strips_);
    std::ranges::copy(stack_.patches(), std::back_inserter(patches));
    return patches;
  }

  void report(const Spectra& spectra, Table& table) const override {
    std::array columns = {column_beside(table, "scattering", "m^2"),
                          column_beside(table, "absorption", "m^2"),
                          column_beside(table, "extinction", "m^2")};
    spectra([&](const Phasors& at) {
      const auto [scattered, absorbed] = powers(at);
      const double intensity = intensity_of(waves_, at.frequency);
      columns[0].values[at.index] = scattered / intensity;
      columns[1].values[at.index] = absorbed / intensity;
      columns[2].values[at.index] = (scattered + absorbed) / intensity;
    });
    for (const Column& column : columns) add_with_peak(table, column);
    if (!period_) return;
    for (Column& column : columns) {
      for (double& value : column.values) value /= *period_;
      table.columns.push_back({column.name + "_width", "m", 1, std::move(column.values)});
    }
  }

 private:
  [[nodiscard]] Scattering powers(const Phasors& at) const {
    const Incident incident(waves_, at.frequency);
    double scattered = 0;
    double extinguished = 0;
    for (int i = 0; i < std::ssize(strips_); ++i) {
      const Strip& strip = strips_[i];
      const PatchValues e = at.of(2 * i);
      const PatchValues h = at.of(2 * i + 1);
      scattered += strip.power(e, h);
      extinguished -=
          strip.power(e, incident.on(strip.magnetic)) + strip.power(incident.on(strip.electric), h);
    }
    return stack_.corrected({scattered, extinguished - scattered}, at,
                            2 * static_cast<int>(strips_.size()), incident);
  }

  const std::vector<IncidentWave>& waves_;
  std::array<Cover, 3> box_;
  std::vector<Strip> strips_;
  StackLoss stack_;
  /// Along the axis of a 2D scene.
  std::optional<double> period_;
};

}  // namespace

std::unique_ptr<SpectralMonitor> make_monitor(const CrossSection& /*stated*/,
                                              const Setting& setting) {
  return std::make_unique<CrossSectionMonitor>(setting);
}

}  // namespace maxton::fdtd
