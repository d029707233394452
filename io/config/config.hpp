#pragma once

#include <filesystem>
#include <map>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "solver/core/errors.hpp"
#include "solver/fdtd/scene.hpp"
#include "solver/nbody/scene.hpp"

namespace maxton::io {

/// Bad input, as "file:line: dotted.key: what is wrong, and the fix".
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Config {
  std::variant<fdtd::Scene, nbody::Scene> scene;
  /// TOML with overrides applied and defaults filled in. Equal text means an equal run.
  std::string resolved;
  /// "file:line", or the --set, for each dotted key. A default has its table's.
  std::map<std::string, std::string> origins;
};

/// Reads and validates a config. Each override is KEY=VALUE. Throws InputError.
Config load_config(const std::filesystem::path& file, const std::vector<std::string>& overrides);

/// Points a solver's complaint at the line that caused it.
InputError locate(const Config& config, const SceneError& error);

}  // namespace maxton::io
