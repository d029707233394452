#include "solver/fdtd/checks.hpp"
#include "solver/fdtd/monitors/kinds.hpp"
#include "solver/fdtd/monitors/resampler.hpp"

namespace maxton::fdtd {
namespace {

/// The centres of the region's cells in an interval, or its own centre if it holds none.
std::vector<double> points_along(const Axis& axis, double center, double size) {
  std::vector<double> points;
  for (int cell = axis.region.begin; size > 0 && cell < axis.region.end; ++cell) {
    const double point = axis.position(cell + 0.5);
    if (std::abs(point - center) <= size / 2 + kSnapTolerance * axis.finest)
      points.push_back(point);
  }
  return points.empty() ? std::vector{center} : points;
}

class FieldMonitor final : public SpectralMonitor {
 public:
  FieldMonitor(const Field& field, const Setting& setting)
      : grid_(setting.grid), is_single_(setting.scene.precision == Precision::float32) {
    const Vec3 center = field.center.value_or(setting.scene.region.center);
    const Vec3 size = field.size.value_or(setting.scene.region.size);
    require_in_region(grid_, center, setting.key + ".center");
    std::array<std::vector<double>, 3> points;
    for (int a = 0; a < 3; ++a) {
      points[a] = stated_points_[grid_.axes[a].stated] =
          points_along(grid_.axes[a], center[a], size[a]);
      points_[a] = {0, static_cast<int>(points[a].size())};
    }
    for (int c = field.electric ? kElectric : kMagnetic;
         c < (field.magnetic ? kComponents : kMagnetic); ++c) {
      components_.emplace_back(setting, points, c);
    }
  }

  [[nodiscard]] std::vector<Patch> patches() const override {
    std::vector<Patch> patches(components_.size());
    std::ranges::transform(components_, patches.begin(), &Resampler::patch);
    return patches;
  }

  [[nodiscard]] double array_bytes() const override {
    return (is_single_ ? sizeof(std::complex<float>) : sizeof(std::complex<double>)) *
           static_cast<double>(volume(points_) * std::ssize(components_));
  }
  [[nodiscard]] bool has_columns() const override { return false; }

  void report(const Spectra& spectra, Table& table) const override {
    std::vector<ArrayAxis> axes = {{"frequency", std::ssize(table.columns[0].values)}};
    for (int a = 2; a >= 0; --a) {
      axes.push_back({std::string(1, kAxisNames[a]), std::ssize(stated_points_[a])});
      table.arrays.push_back({axes.back().name, "m", {axes.back()}, stated_points_[a]});
    }
    axes.push_back({"component", 3});
    is_single_ ? add_fields<float>(spectra, axes, table) : add_fields<double>(spectra, axes, table);
  }

 private:
  template <class Real>
  void add_fields(const Spectra& spectra, const std::vector<ArrayAxis>& axes, Table& table) const {
    const std::int64_t count = 3 * volume(points_);
    const std::array<std::int64_t, 3> pitch = {3, 3 * axes[3].size,
                                               3 * axes[3].size * axes[2].size};
    std::vector<std::vector<std::complex<Real>>> fields(components_.size() / 3);
    for (auto& field : fields) field.resize(count * axes[0].size);
    spectra([&](const Phasors& at) {
      for (int c = 0; c < std::ssize(components_); ++c) {
        const PatchValues values = at.of(c);
        std::complex<Real>* first = &fields[c / 3][at.index * count + grid_.axes[c % 3].stated];
        for_each_index(points_, [&](const Index3& point) {
          std::int64_t offset = 0;
          for (int a = 0; a < 3; ++a) offset += point[a] * pitch[grid_.axes[a].stated];
          first[offset] = std::complex<Real>(components_[c].at(values, point));
        });
      }
    });
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const bool electric = components_[3 * i].patch().component == kElectric;
      table.arrays.push_back(
          {electric ? "E" : "H", electric ? "V/m" : "A/m", axes, std::move(fields[i])});
    }
  }

  const Grid& grid_;
  bool is_single_;
  IndexBox points_;
  /// By the user's axes.
  std::array<std::vector<double>, 3> stated_points_;
  std::vector<Resampler> components_;
};

}  // namespace

std::unique_ptr<SpectralMonitor> make_monitor(const Field& field, const Setting& setting) {
  return std::make_unique<FieldMonitor>(field, setting);
}

}  // namespace maxton::fdtd
