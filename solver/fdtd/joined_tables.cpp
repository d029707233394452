#include "solver/fdtd/joined_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

#include "solver/core/constants.hpp"
#include "solver/fdtd/monitors/summary.hpp"

namespace maxton::fdtd {
namespace {

constexpr std::string_view kAxis = "frequency";
/// The frequency and the wavelength.
constexpr std::size_t kAxisColumns = 2;

bool is_joined(const Array& array) { return !array.axes.empty() && array.axes[0].name == kAxis; }

/// Visits each list of values that has a part for each frequency.
template <class Visit>
void for_each_list(std::vector<Table>& tables, const Visit& visit) {
  for (Table& table : tables) {
    for (Column& column : std::span(table.columns).subspan(kAxisColumns)) visit(column.values);
    for (Array& array : table.arrays) {
      if (is_joined(array)) std::visit(visit, array.values);
    }
  }
}

/// Makes the lines on the columns again, for all their rows.
void summarize(Table& table) {
  const std::vector<std::string> lines = std::exchange(table.summary, {});
  for (Column& column : std::exchange(table.columns, {})) {
    const auto tells_of_it = [&](const std::string& line) {
      return line.contains(column.name + " ");
    };
    if (table.columns.size() >= kAxisColumns && std::ranges::any_of(lines, tells_of_it)) {
      add_with_peak(table, std::move(column));
      table.summary.back().insert(0, table.group.substr(table.group.rfind('/') + 1) + ": ");
    } else {
      table.columns.push_back(std::move(column));
    }
  }
}

}  // namespace

std::vector<Table> JoinedTables::named(std::vector<Table> tables) {
  std::erase_if(tables, [](const Table& table) { return table.columns.front().name != kAxis; });
  return tables;
}

void JoinedTables::set(std::size_t run, std::vector<Table> tables) {
  set_shape(std::move(tables));
  std::vector<double>& row = rows_[run] = {};
  for_each_list(shape_, [&]<class Value>(const std::vector<Value>& values) {
    for (const Value& value : values) {
      row.push_back(std::real(value));
      if (!std::is_same_v<Value, double>) row.push_back(std::imag(value));
    }
  });
}

void JoinedTables::transfer(Archive& archive) {
  for (std::size_t run = 0; run < rows_.size(); ++run) {
    archive.list(fmt::format("runs/results/{}", run), rows_[run]);
  }
}

std::vector<Table> JoinedTables::joined() const {
  std::vector<Table> tables = shape_;
  std::size_t start = 0;
  for_each_list(tables, [&]<class Value>(std::vector<Value>& values) {
    constexpr std::size_t kParts = std::is_same_v<Value, double> ? 1 : 2;
    const std::size_t end = start + kParts * values.size();
    values.clear();
    for (const std::vector<double>& row : rows_) {
      if (!row.empty() && row.size() < end)
        throw std::logic_error("the runs' results differ in shape");
      const auto at = [&](std::size_t i) {
        return row.empty() ? std::numeric_limits<double>::quiet_NaN() : row[i];
      };
      for (std::size_t i = start; i < end; i += kParts) {
        if constexpr (kParts == 1) {
          values.push_back(at(i));
        } else {
          values.emplace_back(at(i), at(i + 1));
        }
      }
    }
    start = end;
  });
  for (Table& table : tables) {
    table.columns[0].values = table.columns[1].values = frequencies_;
    for (double& value : table.columns[1].values) value = kLightSpeed / value;
    for (Array& array : table.arrays) {
      if (is_joined(array)) array.axes[0].size = std::ssize(frequencies_);
    }
    summarize(table);
  }
  return tables;
}

}  // namespace maxton::fdtd
