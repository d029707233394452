#pragma once

#include <vector>

#include "io/output/hdf5.hpp"
#include "solver/core/results.hpp"

namespace maxton::io {

/// Writes each table's columns, arrays and summary into its group of a result.
void write_tables(const hdf5::File& file, const std::vector<Table>& tables);

}  // namespace maxton::io
