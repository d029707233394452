#include "solver/fdtd/monitors/far/near_box.hpp"

#include <fmt/core.h>

#include "solver/core/errors.hpp"
#include "solver/fdtd/geometry/features.hpp"
#include "solver/fdtd/sources/demands.hpp"
#include "solver/fdtd/sources/placement.hpp"
#include "solver/fdtd/sources/sources.hpp"

namespace maxton::fdtd {
namespace {

std::optional<int> flat_axis_of(const Setting& setting) {
  std::optional<int> flat;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = setting.grid.axes[a];
    if (axis.flat() && !flat) {
      flat = a;
    } else if (!is_open(axis, 0) && !is_open(axis, 1)) {
      throw SceneError(
          setting.key + ".type",
          fmt::format("needs open space round the scene, which {} along {}; make a side there "
                      "\"pml\", or use reflection_transmission for a periodic cell's orders",
                      axis.periodic() ? "repeats" : "lies between two walls",
                      kAxisNames[axis.stated]));
    }
  }
  return flat;
}

/// Of equally good normals it takes the user's z, round which the reported directions form rings.
Layers best_layers(const Setting& setting, std::optional<int> flat) {
  std::vector<Layers> choices;
  for (int a = 0; a < 3; ++a) {
    if (a != flat) choices.push_back(layers_across(setting.scene, a, 1));
  }
  return std::ranges::min(choices, {}, [&](const Layers& layers) {
    return std::pair(layers.others.size(), -setting.grid.axes[layers.normal].stated);
  });
}

/// A dipole, or an object that is no layer.
struct Radiator {
  Bounds bounds;
  std::string key;
};

std::vector<Radiator> radiators_of(const Scene& scene, const Layers& layers) {
  std::vector<Radiator> radiators;
  radiators.reserve(scene.objects.size() + scene.sources.size());
  for (const std::size_t i : layers.others) {
    radiators.push_back({bounds_of(scene.objects[i].shape), key_of(scene.objects, i)});
  }
  for (std::size_t i = 0; i < scene.sources.size(); ++i) {
    if (const auto* dipole = std::get_if<Dipole>(&scene.sources[i])) {
      radiators.push_back({{dipole->position, dipole->position}, key_of_source(i)});
    }
  }
  return radiators;
}

/// The node at or beyond a position, towards a side.
int node_past(const Axis& axis, double position, int side) {
  const double index = axis.index_at(std::clamp(position, axis.low, axis.high()));
  return static_cast<int>(side == 0 ? std::floor(index + kSnapTolerance)
                                    : std::ceil(index - kSnapTolerance));
}

/// One face of the box. Its nodes are counted outwards.
class Face {
 public:
  Face(const Setting& setting, int axis, int side)
      : setting_(setting),
        axis_(setting.grid.axes[axis]),
        number_(axis),
        side_(side),
        outwards_(side == 0 ? -1 : 1),
        last_(outwards_ * (side == 0 ? axis_.region.begin : axis_.region.end) - 1) {}

  [[nodiscard]] int node(const FarField& stated, const std::vector<Radiator>& radiators) const {
    const Radiator* outermost =
        radiators.empty() ? nullptr
                          : &*std::ranges::max_element(radiators, {}, [&](const Radiator& each) {
                              return outwards_ * end_of(each);
                            });
    const int last = std::min(last_, last_before_beams());
    std::optional<int> node = total_field_face();
    if (outermost != nullptr) {
      const int clear = outwards_ * node_past(axis_, end_of(*outermost), side_);
      if (clear + kLeastGap > last) refuse_room(*outermost, clear + kLeastGap - last);
      // The total field's own box shares its sums with a cross-section.
      if (!node || *node < clear + kLeastGap) node = std::min(clear + kGap, last);
    }
    if (stated.size) {
      const double face = stated.center.value_or(setting_.scene.region.center)[number_] +
                          outwards_ * (*stated.size)[number_] / 2;
      if (outermost != nullptr && outwards_ * face < outwards_ * end_of(*outermost)) {
        throw SceneError(setting_.key + ".size",
                         fmt::format("makes a box that leaves out some of {}, which reaches {} = "
                                     "{:.4g} m; enlarge it, or leave out center and size",
                                     outermost->key, name(), end_of(*outermost)));
      }
      node = std::max(*node, std::min(outwards_ * node_past(axis_, face, side_), last));
    }
    return outwards_ * *node;
  }

 private:
  [[nodiscard]] char name() const { return kAxisNames[axis_.stated]; }
  [[nodiscard]] double end_of(const Radiator& radiator) const {
    return (side_ == 0 ? radiator.bounds.low : radiator.bounds.high)[number_];
  }

  [[nodiscard]] std::optional<int> total_field_face() const {
    const std::vector<IncidentWave>& waves = setting_.sources.plane_waves();
    if (waves.empty()) return std::nullopt;
    return outwards_ * waves.front().total_field().face(number_, side_);
  }

  /// A beam passes through a box that leaves out its plane, and so adds nothing to the far field.
  [[nodiscard]] int last_before_beams() const {
    int last = last_;
    for (const Source& source : setting_.scene.sources) {
      const auto* beam = std::get_if<GaussianBeam>(&source);
      if (beam == nullptr) continue;
      const TotalField lit =
          place_plane(setting_.scene, setting_.grid, layers_of(setting_.scene, *beam, ""));
      last = std::min(last, outwards_ * lit.face(number_, side_) - 1);
    }
    return last;
  }

  [[noreturn]] void refuse_room(const Radiator& radiator, int missing_cells) const {
    const double size = axis_.high() - axis_.low;
    const double edge = side_ == 0 ? axis_.low : axis_.high();
    if (outwards_ * (end_of(radiator) - edge) > -kSnapTolerance * axis_.finest) {
      throw SceneError(
          radiator.key,
          fmt::format(
              "it reaches the region's edge along {}, and so crosses the box of the "
              "far_field monitor, as only flat layers can; shorten it, or enlarge grid.size",
              name()));
    }
    // One cell more allows for where the grid's planes fall.
    throw SceneError(
        "grid.size",
        fmt::format("there is too little room for the far_field monitor's box round "
                    "{}; make the size along {} at least {:.4g} m, from {:.4g} m",
                    radiator.key, name(),
                    size + 2 * (missing_cells + 1) * axis_.width(outwards_ * last_), size));
  }

  const Setting& setting_;
  const Axis& axis_;
  int number_;
  int side_;
  int outwards_;
  /// The face reads values a cell further out, which must lie in the region.
  int last_;
};

}  // namespace

NearBox::NearBox(const FarField& stated, const Setting& setting) : flat_(flat_axis_of(setting)) {
  const Layers layers = best_layers(setting, flat_);
  normal_ = layers.normal;
  const std::vector<Radiator> radiators = radiators_of(setting.scene, layers);
  if (radiators.empty() && setting.sources.plane_waves().empty()) {
    throw SceneError(setting.key + ".type",
                     "gives what objects scatter from a beam, and this scene has none but layers; "
                     "add one, or use a flux monitor");
  }
  if (stated.center && !stated.size) {
    throw SceneError(setting.key + ".center",
                     "places a box that has no size; give both or neither");
  }
  IndexBox cells;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = setting.grid.axes[a];
    cells[a] = {is_open(axis, 0) ? Face(setting, a, 0).node(stated, radiators) : 0,
                is_open(axis, 1) ? Face(setting, a, 1).node(stated, radiators) : axis.cells};
  }
  lay_out(setting.grid, cells, layers.faces);
}

void NearBox::lay_out(const Grid& grid, const IndexBox& cells, const std::vector<double>& faces) {
  strips_ = strips_of(Cover::round(grid, cells));
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    auto& [low, high] = anchors_[a];
    low = high =
        node_past(axis, (axis.position(cells[a].begin) + axis.position(cells[a].end)) / 2, 0);
    if (a == normal_) {
      for (const double face : faces) {
        low = std::min(low, node_past(axis, face, 0) - 1);
        high = std::max(high, node_past(axis, face, 1) + 1);
      }
    } else if (!is_open(axis, 0) || !is_open(axis, 1)) {
      low = high = is_open(axis, 0) ? axis.cells : 0;
    }
    const int first = is_open(axis, 0) ? std::min(cells[a].begin, low) - 1 : 0;
    const int last = is_open(axis, 1) ? std::max(cells[a].end, high) + 1 : axis.cells;
    nodes_[a] = {first, last + 1};
    if (a == flat_) continue;
    reach_[a] = std::max(axis.position(last) - axis.position(low),
                         axis.position(high) - axis.position(first));
    bare_cell_[a] = is_open(axis, 0) ? axis.region.begin : axis.region.end - 1;
  }
}

}  // namespace maxton::fdtd
