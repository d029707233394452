#include <fmt/core.h>

#include "solver/core/errors.hpp"
#include "solver/fdtd/monitors/dipole_box.hpp"
#include "solver/fdtd/monitors/free_dipole.hpp"
#include "solver/fdtd/monitors/kinds.hpp"
#include "solver/fdtd/monitors/summary.hpp"
#include "solver/fdtd/sources/sources.hpp"

namespace maxton::fdtd {
namespace {

/// The share of a free dipole's power that loss in its own cells may add.
constexpr double kMostOwnLoss = 2e-3;

const PlacedDipole& only_dipole(const Setting& setting) {
  if (setting.scene.sources.size() == 1 && setting.sources.dipoles().size() == 1) {
    return setting.sources.dipoles().front();
  }
  throw SceneError(setting.key + ".type",
                   "needs a dipole as the scene's only source; remove the others, or measure "
                   "power with a flux box");
}

const Material& material_at(const Setting& setting, const Vec3& point) {
  return setting.scene.material_of(setting.media.geometry().object_at(point));
}

class PurcellMonitor final : public SpectralMonitor {
 public:
  explicit PurcellMonitor(const Setting& setting)
      : dipole_(only_dipole(setting)),
        material_(material_at(setting, dipole_.stated.position)),
        free_(setting.grid, dipole_.stated) {
    const auto refuse = [&](std::string_view why) {
      throw SceneError(setting.key + ".type",
                       fmt::format("has no meaning for this dipole, {}", why));
    };
    if (material_.is_perfect_conductor()) {
      refuse("which lies on a perfect conductor; move it a little off the surface");
    }
    if (material_.permittivity.least() != material_.permittivity.most() ||
        material_.permeability.least() != material_.permeability.most()) {
      refuse(fmt::format("since \"{}\" is anisotropic; measure its power with a flux box",
                         material_.name));
    }
    const Band& band = setting.scene.band;
    for (const double frequency : {band.low, band.center(), band.high}) {
      if (has_own_loss(setting.media, frequency)) {
        refuse(
            "which lies in a lossy material or within a cell of one, where its power depends "
            "on the size of the cells; move it out, refine the grid round it, or put it in a "
            "small lossless sphere");
      }
    }
    // On very fine cells the work is too small a part of the dipole's own field to survive
    // rounding.
    constexpr double kLeastShare = 3e-4;
    if (share_that_matters(band.low) >= kLeastShare) return;
    const DipoleBox box(setting, dipole_.stated.position);
    if (box.clearance() == 0) return;
    strips_ = box.strips();
    clearance_ = box.clearance();
  }

  [[nodiscard]] std::vector<Patch> patches() const override {
    if (!strips_.empty()) return patches_of(strips_);
    std::vector<Patch> patches;
    patches.reserve(dipole_.moments.size());
    for (const auto& [value, moment] : dipole_.moments) {
      patches.push_back({value.component, box_at(value.cell)});
    }
    return patches;
  }

  [[nodiscard]] double share_that_matters(double frequency) const override {
    const double index = std::sqrt(permittivity(frequency) * material_.permeability[0]);
    return std::min(free_.working_share(frequency, index * clearance_), 1.0);
  }

  void report(const Spectra& spectra, Table& table) const override {
    Column factor = column_beside(table, "purcell_factor", "1");
    Column power = column_beside(table, "power", "W");
    spectra([&](const Phasors& at) {
      const double watts = strips_.empty() ? work_on_field(at) : flux_through(strips_, at);
      power.values[at.index] = watts;
      factor.values[at.index] =
          watts / free_.power(at.frequency, permittivity(at.frequency), material_.permeability[0]);
    });
    add_with_peak(table, std::move(factor));
    table.columns.push_back(std::move(power));
  }

 private:
  [[nodiscard]] double work_on_field(const Phasors& at) const {
    double watts = 0;
    for (int i = 0; i < std::ssize(dipole_.moments); ++i) {
      watts -= (std::conj(dipole_.moments[i].second) * at.of(i).front()).real() / 2;
    }
    return watts;
  }

  [[nodiscard]] double permittivity(double frequency) const {
    return material_.permittivity_at(frequency, 0).real();
  }

  /// The dipole's near field grows without bound as cells shrink, and so would the loss in it.
  [[nodiscard]] bool has_own_loss(const Media& media, double frequency) const {
    const auto is_lossy = [&](std::complex<double> relative) {
      return std::isfinite(relative.real()) &&
             relative.imag() > kMostOwnLoss * share_that_matters(frequency) * std::abs(relative);
    };
    return permittivity(frequency) <= 0 || is_lossy(material_.permittivity_at(frequency, 0)) ||
           std::ranges::any_of(dipole_.moments, [&](const auto& moment) {
             return is_lossy(media.relative(moment.first, frequency));
           });
  }

  const PlacedDipole& dipole_;
  const Material& material_;
  FreeDipole free_;
  /// Of a box round the dipole, if that is where its power is measured.
  std::vector<Strip> strips_;
  /// The cells from the dipole to the nearest value that is read.
  int clearance_ = 1;
};

}  // namespace

std::unique_ptr<SpectralMonitor> make_monitor(const Purcell& /*stated*/, const Setting& setting) {
  return std::make_unique<PurcellMonitor>(setting);
}

}  // namespace maxton::fdtd
