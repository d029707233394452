#include "io/output/result.hpp"

#include <array>
#include <stdexcept>

#include "io/output/grid_series.hpp"
#include "io/output/hdf5.hpp"
#include "io/output/layout.hpp"
#include "io/output/tables.hpp"

namespace maxton::io {
namespace {

std::string name_of(Status status) {
  constexpr std::array kNames = {"finished", "stopped", "failed"};
  return kNames.at(static_cast<std::size_t>(status));
}

void write_record(const hdf5::File& file, const RunRecord& record) {
  file.set_number("format_version", layout::kFormatVersion);
  file.set_text("maxton_version", record.maxton_version);
  file.set_text("config", record.config);
  file.set_text("description", record.description);
  file.set_text("status", name_of(record.status));
  file.set_text("stop_reason", record.ending.reason);
  file.set_text("message", record.ending.failure);
  file.set_text("device", std::string(maxton::name_of(record.device)));
  file.set_text("device_name", record.device_name);
  file.set_number("ranks", record.ranks);
  file.set_number("threads", record.threads);
  file.set_number("steps", record.steps);
  file.set_number(record.item, record.items);
  file.set_number("setup_seconds", record.setup_seconds);
  file.set_number("stepping_seconds", record.stepping_seconds);
}

}  // namespace

void write_result(const std::filesystem::path& path, const RunRecord& record,
                  const std::vector<Table>& tables,
                  const std::map<std::string, GridSeries>& series) {
  auto file = hdf5::File::create(path);
  write_record(file, record);
  write_tables(file, tables);
  for (const auto& [monitor, frames] : series) frames.present(file);
  file.close();
}

bool is_finished(const std::filesystem::path& path) {
  try {
    return hdf5::File::open(path).text("status") == name_of(Status::finished);
  } catch (const std::runtime_error&) {
    return false;
  }
}

}  // namespace maxton::io
