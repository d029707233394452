#include <fmt/core.h>

#include <map>
#include <numbers>

#include "solver/core/constants.hpp"
#include "solver/core/errors.hpp"
#include "solver/fdtd/geometry/vectors.hpp"
#include "solver/fdtd/monitors/far/pattern.hpp"
#include "solver/fdtd/monitors/incident.hpp"
#include "solver/fdtd/monitors/kinds.hpp"
#include "solver/fdtd/monitors/summary.hpp"
#include "solver/fdtd/sources/sources.hpp"

namespace maxton::fdtd {
namespace {

using Complex = std::complex<double>;

constexpr double kPi = std::numbers::pi;
constexpr double kDegree = kPi / 180;

std::vector<double> every(int degrees, int last) {
  std::vector<double> angles;
  for (int angle = 0; angle <= last; angle += degrees) angles.push_back(angle * kDegree);
  return angles;
}

/// Reported directions that lie on one ring.
struct Bundle {
  Ring ring;
  std::vector<double> azimuths{};
  /// For each: its place in [theta][phi], and the parts of its unit vectors θ and φ along the ring.
  std::vector<std::size_t> places{};
  std::vector<std::array<double, 2>> turns{};
};

class FarFieldMonitor final : public SpectralMonitor {
 public:
  FarFieldMonitor(const FarField& stated, const Setting& setting)
      : grid_(setting.grid),
        media_(setting.media),
        box_(stated, setting),
        theta_(stated.theta),
        phi_(stated.phi) {
    if (setting.sources.plane_waves().size() == setting.scene.sources.size()) {
      waves_ = &setting.sources.plane_waves();
    }
    choose_default_angles(highest_wavenumber(setting));
    level_is_high_ = Surroundings(media_, box_, setting.scene.band.center()).half_space(1).is_clear;
    bundle_directions(setting.key);
  }

  [[nodiscard]] std::vector<Patch> patches() const override { return patches_of(box_.strips()); }
  [[nodiscard]] double array_bytes() const override {
    return static_cast<double>(directions() * 2 * (sizeof(double) + sizeof(Complex)));
  }

  void report(const Spectra& spectra, Table& table) const override {
    const bool is_flat = box_.flat().has_value();
    const double all_round = is_flat ? 2 * kPi : 4 * kPi;
    const std::string area = is_flat ? "m" : "m^2";
    Column peak = column_beside(table, "peak_directivity", "1");
    Column power = column_beside(table, "radiated_power", is_flat ? "W/m" : "W");
    Column echo = column_beside(table, "backscattering", area);
    const std::size_t size = peak.values.size() * directions();
    std::vector<double> directivity(size);
    std::vector<double> radar(waves_ != nullptr ? size : 0);
    std::array fields = {std::vector<Complex>(size), std::vector<Complex>(size)};
    spectra([&](const Phasors& at) {
      const Pattern pattern(media_, box_, at);
      const std::size_t first = at.index * directions();
      const std::span intensity = std::span(directivity).subspan(first, directions());
      sample(pattern, intensity, {&fields[0][first], &fields[1][first]});
      if (waves_ != nullptr) {
        const double per_incident = all_round / intensity_of(*waves_, at.frequency);
        for (std::size_t i = 0; i < intensity.size(); ++i)
          radar[first + i] = per_incident * intensity[i];
        echo.values[at.index] = per_incident * intensity_back(pattern);
      }
      const double watts = power.values[at.index] = pattern.power();
      for (double& value : intensity) value *= watts != 0 ? all_round / watts : 0;
      peak.values[at.index] = std::ranges::max(intensity);
    });

    const std::vector<ArrayAxis> axes = {{"frequency", std::ssize(peak.values)},
                                         {"theta", std::ssize(theta_)},
                                         {"phi", std::ssize(phi_)}};
    add_with_peak(table, std::move(peak));
    table.columns.push_back(std::move(power));
    table.arrays.push_back({"theta", "rad", {axes[1]}, theta_});
    table.arrays.push_back({"phi", "rad", {axes[2]}, phi_});
    table.arrays.push_back({"directivity", "1", axes, std::move(directivity)});
    const std::string volts = is_flat ? "V/m^0.5" : "V";
    table.arrays.push_back({"E_theta", volts, axes, std::move(fields[0])});
    table.arrays.push_back({"E_phi", volts, axes, std::move(fields[1])});
    if (waves_ == nullptr) return;
    add_with_peak(table, std::move(echo));
    table.arrays.push_back({"radar_cross_section", area, axes, std::move(radar)});
  }

 private:
  [[nodiscard]] std::size_t directions() const { return theta_.size() * phi_.size(); }

  /// Also checks that there is a far field.
  [[nodiscard]] double highest_wavenumber(const Setting& setting) const {
    const Band& band = setting.scene.band;
    double highest = 0;
    for (const double frequency : {band.low, band.center(), band.high}) {
      const Surroundings outside(media_, box_, frequency);
      if (outside.highest_wavenumber() == 0) {
        throw SceneError(setting.key + ".type",
                         fmt::format("needs a lossless medium round the scene, and at {:.4g} Hz "
                                     "this one lets no light get far; give the background a real "
                                     "index, or use a field monitor",
                                     frequency));
      }
      if (!outside.is_isotropic()) {
        throw SceneError(setting.key + ".type",
                         "needs an isotropic background and substrate, and layers that are alike "
                         "in all directions along them; give those materials one permittivity, or "
                         "use a field monitor");
      }
      highest = std::max(highest, outside.highest_wavenumber());
    }
    return highest;
  }

  /// They are close enough to show the narrowest lobe that the box can have.
  void choose_default_angles(double wavenumber) {
    const double lobe = 1 / (wavenumber * std::max({box_.reach(0), box_.reach(1), box_.reach(2)}));
    const std::optional<int> flat = box_.flat();
    const int step = flat || lobe < 2 * kDegree ? 1 : lobe < 5 * kDegree ? 2 : 5;
    const int stated = flat ? grid_.axes[*flat].stated : -1;
    if (theta_.empty()) theta_ = stated == 2 ? std::vector{kPi / 2} : every(step, 180);
    if (!phi_.empty()) return;
    phi_ = stated == 0   ? std::vector{kPi / 2, 3 * kPi / 2}
           : stated == 1 ? std::vector{0.0, kPi}
                         : every(step, 359);
  }

  /// From the user's axes to the two along the layers, and the normal.
  [[nodiscard]] Vec3 in_frame(const Vec3& stated) const {
    return {stated[grid_.axes[box_.along(0)].stated], stated[grid_.axes[box_.along(1)].stated],
            stated[grid_.axes[box_.normal()].stated]};
  }

  [[nodiscard]] Ring ring_of(const Vec3& way) const {
    const bool is_level = std::abs(way[2]) < kSnapTolerance;
    return {(is_level ? level_is_high_ : way[2] > 0) ? 1 : 0, std::hypot(way[0], way[1]),
            std::abs(way[2])};
  }

  void bundle_directions(const std::string& key) {
    std::map<double, std::size_t> bundle_at;
    std::size_t place = 0;
    for (const double theta : theta_) {
      for (const double phi : phi_) {
        const Vec3 stated = {std::sin(theta) * std::cos(phi), std::sin(theta) * std::sin(phi),
                             std::cos(theta)};
        if (box_.flat()) require_in_plane(stated, theta, phi, key);
        const Vec3 way = in_frame(stated);
        const auto [entry, is_new] = bundle_at.try_emplace(way[2], bundles_.size());
        if (is_new) bundles_.push_back({ring_of(way)});
        Bundle& bundle = bundles_[entry->second];
        const double azimuth = bundle.azimuths.emplace_back(std::atan2(way[1], way[0]));
        const Vec3 round = {-std::sin(azimuth), std::cos(azimuth), 0};
        const Vec3 along_theta = {std::cos(theta) * std::cos(phi), std::cos(theta) * std::sin(phi),
                                  -std::sin(theta)};
        bundle.places.push_back(place++);
        bundle.turns.push_back({vec::dot(in_frame(along_theta), round),
                                vec::dot(in_frame({-std::sin(phi), std::cos(phi), 0}), round)});
      }
    }
  }

  void require_in_plane(const Vec3& way, double theta, double phi, const std::string& key) const {
    const int flat = grid_.axes[*box_.flat()].stated;
    if (std::abs(way[flat]) < kSnapTolerance) return;
    constexpr std::array kAllowed = {"make phi 90 or 270", "make phi 0 or 180", "make theta 90"};
    throw SceneError(
        key + (flat == 2 ? ".theta" : ".phi"),
        fmt::format("theta = {:g}° with phi = {:g}° leaves the plane of this 2D scene, "
                    "which does not vary along {}; {}, or leave it out",
                    theta / kDegree, phi / kDegree, kAxisNames[flat], kAllowed[flat]));
  }

  /// Gives each direction's power for each unit of angle, and its fields along θ and φ.
  void sample(const Pattern& pattern, std::span<double> intensity,
              const std::array<Complex*, 2>& fields) const {
    for (const auto& [ring, azimuths, places, turns] : bundles_) {
      const Pattern::Fields found =
          pattern.on(ring, Eigen::ArrayXd::Map(azimuths.data(), std::ssize(azimuths)));
      for (int i = 0; i < std::ssize(places); ++i) {
        const auto [sine, cosine] = turns[i];
        intensity[places[i]] = pattern.intensity_factor(ring.side) * found.row(i).squaredNorm();
        fields[0][places[i]] = cosine * found(i, 1) + sine * found(i, 0);
        fields[1][places[i]] = cosine * found(i, 0) - sine * found(i, 1);
      }
    }
  }

  /// Towards where the first plane wave comes from.
  [[nodiscard]] Vec3 way_back() const {
    const Vec3& travel = waves_->front().stated().heading.travel;
    return {-travel[box_.along(0)], -travel[box_.along(1)], -travel[box_.normal()]};
  }

  [[nodiscard]] double intensity_back(const Pattern& pattern) const {
    const Vec3 way = way_back();
    const Ring ring = ring_of(way);
    return pattern.intensity_factor(ring.side) *
           pattern.on(ring, Eigen::ArrayXd::Constant(1, std::atan2(way[1], way[0]))).squaredNorm();
  }

  const Grid& grid_;
  const Media& media_;
  NearBox box_;
  std::vector<double> theta_;
  std::vector<double> phi_;
  std::vector<Bundle> bundles_;
  /// Directions along the layers count to a side that light can reach.
  bool level_is_high_ = true;
  /// Null unless they are the only sources.
  const std::vector<IncidentWave>* waves_ = nullptr;
};

}  // namespace

std::unique_ptr<SpectralMonitor> make_monitor(const FarField& stated, const Setting& setting) {
  return std::make_unique<FarFieldMonitor>(stated, setting);
}

}  // namespace maxton::fdtd
