#pragma once

#include "io/config/fdtd/materials.hpp"
#include "solver/fdtd/scene/objects.hpp"

namespace maxton::io {

Key objects_key();

std::vector<fdtd::Object> objects_of(const Node& objects, Materials& materials);

}  // namespace maxton::io
