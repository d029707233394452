#include "io/config/config.hpp"

#include <fmt/core.h>

#include "io/config/overrides.hpp"
#include "io/config/resolved.hpp"
#include "io/config/scenes.hpp"
#include "io/config/structure.hpp"
#include "io/config/toml_syntax.hpp"

namespace maxton::io {
namespace {

void collect_origins(const Node& node, std::map<std::string, std::string>& origins) {
  origins.emplace(node.path, node.origin);
  // The entries of a default list were never written.
  for (const Node& child : node.children) {
    if (!child.origin.empty()) collect_origins(child, origins);
  }
}

}  // namespace

Config load_config(const std::filesystem::path& file, const std::vector<std::string>& overrides) {
  Node root = parse_file(file);
  apply_overrides(root, overrides);
  complete(root, file.parent_path());

  Config config;
  if (root["solver"].text() == "fdtd") {
    config.scene = build_fdtd_scene(root);
  } else {
    config.scene = build_nbody_scene(root);
  }
  config.inputs = {file};
  config.checkpoint_seconds = root["checkpoint"]["every"].number;
  resolve(root, config);
  collect_origins(root, config.origins);
  return config;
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
