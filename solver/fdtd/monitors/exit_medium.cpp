#include "solver/fdtd/monitors/exit_medium.hpp"

#include "solver/fdtd/geometry/features.hpp"
#include "solver/fdtd/media/media.hpp"
#include "solver/fdtd/sources/axis_wave.hpp"

namespace maxton::fdtd {
namespace {

/// The furthest end of an object inside the region, counted along the wave.
std::optional<double> last_interface(const Scene& scene, const Axis& axis, int normal, int sign) {
  const double edge = (sign > 0 ? axis.high() : -axis.low) - kSnapTolerance * axis.finest;
  std::optional<double> last;
  for (const Object& object : scene.objects) {
    const Bounds bounds = bounds_of(object.shape);
    for (const double end : {bounds.low[normal], bounds.high[normal]}) {
      const bool is_further = !last || sign * end > sign * *last;
      if (axis.holds(end) && sign * end < edge && is_further) last = end;
    }
  }
  return last;
}

}  // namespace

std::optional<ExitMedium> ExitMedium::find(const Setting& setting, int normal, int sign) {
  if (setting.grid.axes[normal].sides[sign > 0 ? 1 : 0] != Boundary::pml) return std::nullopt;
  return ExitMedium(setting, normal, sign);
}

ExitMedium::ExitMedium(const Setting& setting, int normal, int sign)
    : scene_(setting.scene), grid_(setting.grid), media_(setting.media) {
  const Axis& axis = grid_.axes[normal];
  const int edge = sign > 0 ? axis.region.end : axis.region.begin;
  cell_[normal] = sign > 0 ? edge + 1 : edge - 2;
  Vec3 point = scene_.region.center;
  point[normal] = axis.position(cell_[normal]);
  const std::optional<int> object = media_.geometry().object_at(point);
  material_ = object ? &scene_.objects[*object].material : &scene_.background;
  is_uniform_ = looks_uniform(normal);

  // Without loss any plane will do, and near fields are weakest on the last.
  plane_.crossings = {{edge, sign > 0 ? edge - 1 : edge, 1}};
  const std::optional<double> interface = last_interface(scene_, axis, normal, sign);
  if (!is_uniform_ || !material_->is_lossy() || !interface) return;
  // The first node whose whole width lies in the medium.
  const int node = sign * static_cast<int>(std::ceil(sign * axis.index_at(*interface) + 0.5));
  plane_ = Cover::plane(axis, axis.position(node));
  depth_ = std::abs(axis.position(node) - *interface);
  width_ = axis.node_width(node);
}

bool ExitMedium::looks_uniform(int normal) const {
  constexpr int kMostPlaces = 64;
  IndexBox places;
  for (int a = 0; a < 3; ++a)
    places[a] = {0, a == normal ? 1 : std::min(grid_.axes[a].cells, kMostPlaces)};
  const int component = (normal + 1) % 3;
  const std::complex first = media_.relative({cell_, component}, scene_.band.center());
  bool uniform = true;
  for_each_index(places, [&](const Index3& place) {
    Index3 cell = cell_;
    for (int a = 0; a < 3; ++a) cell[a] += place[a] * grid_.axes[a].cells / places[a].size();
    const std::complex other = media_.relative({cell, component}, scene_.band.center());
    uniform = uniform && (other == first || std::abs(other / first - 1.0) < kSnapTolerance);
  });
  return uniform;
}

double ExitMedium::index() const {
  return material_->is_perfect_conductor() ? 0 : material_->index(scene_.band);
}

double ExitMedium::loss_factor(const Strip& strip, double frequency, double along_squared) const {
  if (depth_ == 0) return 1;
  const double in_vacuum = vacuum_wavenumber(frequency, grid_.time_step);
  const std::complex medium = media_.relative({cell_, strip.electric.component}, frequency) *
                              media_.relative({cell_, strip.magnetic.component}, frequency);
  if (!std::isfinite(std::abs(medium))) return 1;
  const std::complex across = std::sqrt(medium * in_vacuum * in_vacuum - along_squared);
  return std::exp(4 * std::abs(std::asin(across * width_ / 2.0).imag()) * depth_ / width_);
}

}  // namespace maxton::fdtd
