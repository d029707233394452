#pragma once

// For tables whose first columns are "frequency" and "wavelength".

#include "solver/core/results.hpp"

namespace maxton::fdtd {

/// Zeros, one for each row.
Column column_beside(const Table& table, std::string name, std::string units);

/// Adds a column, and a line of the summary that says where it is largest in size.
void add_with_peak(Table& table, Column column);

}  // namespace maxton::fdtd
