#include "solver/fdtd/monitors/summary.hpp"

#include <fmt/core.h>

#include <cmath>

namespace maxton::fdtd {

Column column_beside(const Table& table, std::string name, std::string units) {
  return {std::move(name), std::move(units), 1,
          std::vector<double>(table.columns.front().values.size())};
}

void add_with_peak(Table& table, Column column) {
  const auto peak = std::ranges::max_element(
      column.values, {}, [](double value) { return std::isnan(value) ? -1 : std::abs(value); });
  const auto row = peak - column.values.begin();
  table.summary.push_back(fmt::format("{} {} {:.5g}{} at {:.5g} Hz ({:.5g} m)", column.name,
                                      column.values.size() > 1 ? "peaks at" : "is", *peak,
                                      column.units == "1" ? "" : " " + column.units,
                                      table.columns[0].values[row], table.columns[1].values[row]));
  table.columns.push_back(std::move(column));
}

}  // namespace maxton::fdtd
