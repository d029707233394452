#pragma once

#include <string>

#include "io/config/sweep.hpp"

namespace maxton::app::sweep {

/// A CSV table with a row for each point: its folder, and its value of each key.
std::string index_of(const io::Sweep& sweep);

}  // namespace maxton::app::sweep
