#pragma once

#include <filesystem>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "io/config/edition.hpp"
#include "solver/core/errors.hpp"
#include "solver/fdtd/scene.hpp"
#include "solver/nbody/scene.hpp"

namespace maxton::io {

/// Bad input, as "file:line: dotted.key: what is wrong, and the fix".
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Where a PortableConfig keeps its data files, beside its text.
inline constexpr std::string_view kDataFolder = "inputs";

/// A copy of a config that needs nothing outside the folder it is saved in, and resolves to the
/// same text as the original wherever that folder is moved.
struct PortableConfig {
  /// TOML, overrides and [checkpoint] included. To be saved under any name.
  std::string text;
  /// For each path under kDataFolder, relative to the saved text, the file to copy there.
  std::map<std::filesystem::path, std::filesystem::path> data;
};

struct Config {
  std::variant<fdtd::Scene, nbody::Scene> scene{};
  /// TOML with overrides applied and defaults filled in, and data files given by name and checksum.
  /// Compare two of these by fingerprint_of().
  std::string resolved;
  PortableConfig portable{};
  /// The config's file, and then the data files that it names.
  std::vector<std::filesystem::path> inputs{};
  /// The wall time between checkpoints.
  double checkpoint_seconds = 0;
  /// "file:line", or the --set, for each dotted key. A default has its table's.
  std::map<std::string, std::string> origins{};
};

/// Reads and validates a config that is not a Sweep. Each override is KEY=VALUE. Throws InputError.
Config load_config(const std::filesystem::path& file, const std::vector<std::string>& overrides,
                   Edition edition = Edition::current);

/// Equal for resolved configs of the same run, even if one says 0.1 where the other says "100 nm".
std::string_view fingerprint_of(std::string_view resolved);

/// What a resolved config starts with: a comment that holds a digest of this text.
std::string fingerprint_line(std::string_view meaning, Edition edition);

/// Points a solver's complaint at the line that caused it.
InputError locate(const Config& config, const SceneError& error);

}  // namespace maxton::io
