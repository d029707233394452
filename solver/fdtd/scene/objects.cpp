#include "solver/fdtd/scene/objects.hpp"

namespace maxton::fdtd {
namespace {

/// Visits the upright shape, be it inside a rotated one.
template <class AnyShape, class Visit>
void visit_upright(AnyShape& shape, const Visit& visit) {
  std::visit(
      [&](auto& each) {
        if constexpr (requires { each.basis; }) {
          std::visit(visit, each.shape);
        } else {
          visit(each);
        }
      },
      shape);
}

}  // namespace

Vec3 center_of(const Shape& shape) {
  Vec3 center;
  visit_upright(shape, [&](const auto& each) { center = each.center; });
  return center;
}

Shape moved(Shape shape, const Vec3& by) {
  visit_upright(shape, [&](auto& each) {
    for (int axis = 0; axis < 3; ++axis) each.center[axis] += by[axis];
  });
  return shape;
}

std::string key_of(const std::vector<Object>& objects, std::size_t index) {
  return "objects." + std::to_string(objects[index].listed.value_or(index));
}

void turn(Object& object, const Turn& by) {
  turn(object.material, by);
  visit_upright(object.shape, [&](auto& shape) {
    by.cycle(shape.center);
    if constexpr (requires { shape.size; }) by.cycle(shape.size);
    if constexpr (requires { shape.axis; }) by.rename(shape.axis);
  });
  if (auto* slanted = std::get_if<Rotated>(&object.shape)) {
    by.cycle(slanted->basis);
    for (Vec3& direction : slanted->basis) by.cycle(direction);
  }
}

}  // namespace maxton::fdtd
