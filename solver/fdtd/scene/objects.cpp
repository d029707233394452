#include "solver/fdtd/scene/objects.hpp"

namespace maxton::fdtd {

std::string key_of(const std::vector<Object>& objects, std::size_t index) {
  return "objects." + std::to_string(objects[index].listed.value_or(index));
}

void turn(Object& object, const Turn& by) {
  turn(object.material, by);
  std::visit([&](auto& shape) { by.cycle(shape.center); }, object.shape);
  if (auto* box = std::get_if<Box>(&object.shape)) by.cycle(box->size);
  if (auto* cylinder = std::get_if<Cylinder>(&object.shape)) by.rename(cylinder->axis);
}

}  // namespace maxton::fdtd
