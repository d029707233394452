#pragma once

// From a scene's groups to one list of bodies.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "solver/nbody/body.hpp"
#include "solver/nbody/scene.hpp"

namespace maxton::nbody {

std::int64_t count_of(const Group& group);
std::int64_t count_of(const Scene& scene);

/// The bodies of all groups in input order, with models drawn and offsets added.
std::vector<Body> assemble_bodies(const Scene& scene);

/// "body 3", "bodies 3 and 7", or the first few of many. An id is a place in input order, from 0.
std::string name_bodies(std::span<const int> ids);

/// The ids of the bodies with an infinity or a NaN in their state.
std::vector<int> non_finite_bodies(std::span<const Body> bodies);

}  // namespace maxton::nbody
