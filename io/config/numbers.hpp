#pragma once

#include "io/config/node.hpp"
#include "io/config/units.hpp"

namespace maxton::io {

/// Gives each number of a completed config its value in the scene's units, and each unit its size
/// in them. Throws InputError for a wrong unit or a value out of range.
void convert_numbers(Node& node, const UnitConvention& units);

/// The unit that a key of Kind::unit names. Throws InputError.
Unit unit_named_by(const Node& node);

}  // namespace maxton::io
