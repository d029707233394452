#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/command_line.hpp"
#include "io/config/edition.hpp"
#include "solver/core/device.hpp"

namespace maxton::app {

struct JobOptions {
  std::string config;
  std::vector<std::string> overrides;
  /// Nothing for "auto".
  std::optional<Device> device;
  std::optional<int> threads{};
  io::Edition edition = io::Edition::current;

  /// Adds --device and --threads to the command's own options.
  void add_device_options(CommandLine& line);
  void add_set_option(CommandLine& line);
  /// Adds all three, and parses as CommandLine::parse does.
  [[nodiscard]] bool parse(CommandLine& line);
  [[nodiscard]] std::filesystem::path default_directory() const;
};

void add_output_option(CommandLine& line, std::filesystem::path& directory);

}  // namespace maxton::app
