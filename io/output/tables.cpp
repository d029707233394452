#include "io/output/tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>
#include <stdexcept>

#include "io/output/labelled_group.hpp"
#include "io/output/layout.hpp"

namespace maxton::io {
namespace {

void write_columns(LabelledGroup& group, const std::vector<Column>& columns) {
  if (columns.empty()) return;
  const Column& axis = columns.front();
  if (axis.name == layout::kRowNumber) {
    group.add_axis(axis.name, axis.units,
                   std::vector<std::int64_t>(axis.values.begin(), axis.values.end()));
  } else {
    group.add_axis(axis.name, axis.units, axis.values);
  }
  for (const Column& column : std::span(columns).subspan(1)) {
    hdf5::Shape shape{column.values.size() / column.components};
    std::vector<std::string> axes{axis.name};
    if (column.components > 1) {
      group.add_counting_axis(kComponentAxis, column.components);
      shape.push_back(column.components);
      axes.emplace_back(kComponentAxis);
    }
    group.label(group.group().dataset(column.name, hdf5::Values(column.values.data()), shape),
                column.units, axes);
  }
}

bool is_axis(const Array& array) {
  return array.axes.size() == 1 && array.axes.front().name == array.name;
}

void write_array(LabelledGroup& group, const Array& array) {
  hdf5::Shape shape;
  std::vector<std::string> axes;
  std::size_t count = 1;
  for (const ArrayAxis& axis : array.axes) {
    group.add_counting_axis(axis.name, axis.size);
    shape.push_back(axis.size);
    axes.push_back(axis.name);
    count *= axis.size;
  }
  const auto write = [&](const auto& values) {
    if (values.size() != count) throw std::logic_error(array.name + " does not fill its axes");
    return group.group().dataset(array.name, hdf5::Values(values.data()), shape);
  };
  group.label(std::visit(write, array.values), array.units, axes);
}

void write_table(const hdf5::File& file, const Table& table) {
  LabelledGroup group(file, table.group);
  write_columns(group, table.columns);
  for (const Array& array : table.arrays) {
    if (!is_axis(array)) continue;
    group.add_axis(array.name, array.units, std::get<std::vector<double>>(array.values));
  }
  for (const Array& array : table.arrays) {
    if (!is_axis(array)) write_array(group, array);
  }
  if (table.summary.empty()) return;
  group.group().set_text("summary", fmt::format("{}", fmt::join(table.summary, "\n")));
}

}  // namespace

void write_tables(const hdf5::File& file, const std::vector<Table>& tables) {
  for (const Table& table : tables) write_table(file, table);
}

}  // namespace maxton::io
