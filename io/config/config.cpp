#include "io/config/config.hpp"

#include <fmt/core.h>

#include "io/config/sweep.hpp"

namespace maxton::io {

Config load_config(const std::filesystem::path& file, const std::vector<std::string>& overrides,
                   Edition edition) {
  const Sweep sweep(file, overrides, edition);
  if (sweep.varies()) {
    throw InputError(
        fmt::format("{}: sweep: one run is wanted here; add --set sweep={{}}", file.string()));
  }
  return sweep.load(0);
}

InputError locate(const Config& config, const SceneError& error) {
  std::string key = error.key();
  while (!key.empty() && !config.origins.contains(key)) {
    const std::size_t dot = key.rfind('.');
    key.resize(dot == std::string::npos ? 0 : dot);
  }
  return InputError{fmt::format("{}: {}: {}", config.origins.at(key), error.key(), error.what())};
}

}  // namespace maxton::io
