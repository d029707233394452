#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "solver/core/device.hpp"
#include "solver/core/results.hpp"
#include "solver/core/simulation.hpp"

namespace maxton::io {

class GridSeries;

enum class Status : std::uint8_t { finished, stopped, failed };

/// The result's root attributes.
struct RunRecord {
  std::string maxton_version;
  std::string config;
  /// What `check` says of the scene.
  std::string description;
  Device device = Device::cpu;
  std::string device_name;
  std::int64_t ranks = 1;
  std::int64_t threads = 1;
  /// "cells" or "bodies", and how many.
  std::string item;
  std::int64_t items = 0;
  Status status = Status::finished;
  Ending ending{};
  std::int64_t steps = 0;
  double setup_seconds = 0;
  double stepping_seconds = 0;
};

void write_result(const std::filesystem::path& path, const RunRecord& record,
                  const std::vector<Table>& tables,
                  const std::map<std::string, GridSeries>& series);

/// False too if the result is missing or damaged.
bool is_finished(const std::filesystem::path& path);

}  // namespace maxton::io
