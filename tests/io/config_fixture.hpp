#pragma once

#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "io/config/config.hpp"

namespace maxton::io {

using Overrides = std::vector<std::string>;

/// Loads configs from a scratch folder.
class ConfigTest : public testing::Test {
 protected:
  void SetUp() override { create_directories(folder_); }
  void TearDown() override { remove_all(folder_); }

  [[nodiscard]] std::filesystem::path path_of(std::string_view name) const {
    return folder_ / name;
  }

  void write(std::string_view name, std::string_view text) const {
    std::ofstream(path_of(name), std::ios::binary) << text;
  }

  [[nodiscard]] Config load(std::string_view text, const Overrides& overrides = {}) const {
    write("scene.toml", text);
    return load_config(path_of("scene.toml"), overrides);
  }

  /// Saves the copy in a folder of its own, and loads it from there.
  [[nodiscard]] Config load_copy(const PortableConfig& copy) const {
    const std::filesystem::path folder = path_of("copy");
    remove_all(folder);
    create_directories(folder);
    for (const auto& [place, source] : copy.data) {
      create_directories((folder / place).parent_path());
      copy_file(source, folder / place);
    }
    write("copy/config.toml", copy.text);
    return load_config(folder / "config.toml", {});
  }

  /// The message that a config is refused with.
  [[nodiscard]] std::string refusal(std::string_view text, const Overrides& overrides = {}) const {
    try {
      return "accepted:\n" + load(text, overrides).resolved;
    } catch (const InputError& error) {
      return error.what();
    }
  }

 private:
  std::filesystem::path folder_ =
      std::filesystem::path(testing::TempDir()) / ("maxton-config-" + std::to_string(getpid()));
};

/// Some bad input, and part of the message that it must give.
struct Mistake {
  const char* input;
  const char* message;
};

}  // namespace maxton::io
