#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <string>
#include <system_error>
#include <vector>

#include "app/commands.hpp"
#include "app/examples.hpp"
#include "io/config/text.hpp"
#include "io/output/descriptor.hpp"

namespace maxton::app {
namespace {

namespace fs = std::filesystem;

bool is_config(const ExampleFile& file) { return file.name.ends_with(".toml"); }

/// An example is a config, and any data files of the same stem.
std::string_view example_of(const ExampleFile& file) {
  return file.name.substr(0, file.name.rfind('.'));
}

/// The comment on its first line.
std::string_view description_of(const ExampleFile& config) {
  const std::string_view text = config.text.substr(config.text.find_first_not_of("# "));
  return text.substr(0, text.find('\n'));
}

void list_examples() {
  std::cout << "`maxton init EXAMPLE` writes one of these into the current folder:\n\n";
  for (const ExampleFile& file : example_files()) {
    if (!is_config(file)) continue;
    std::cout << fmt::format("  {:18} {}\n", example_of(file), description_of(file));
  }
}

void write_new(const ExampleFile& file) {
  try {
    io::Descriptor(file.name, O_WRONLY | O_CREAT | O_EXCL).write(file.text);
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), fmt::format("cannot write {}", file.name));
  }
  std::cout << fmt::format("Wrote {}\n", file.name);
}

}  // namespace

void init(CommandLine& line) {
  std::string name;
  if (!line.parse("[EXAMPLE]", name)) return;
  if (name.empty()) {
    list_examples();
    return;
  }
  if (name.ends_with(".toml")) name.erase(name.rfind('.'));

  io::Words known;
  std::vector<ExampleFile> files;
  for (const ExampleFile& file : example_files()) {
    if (is_config(file)) known.push_back(example_of(file));
    if (example_of(file) == name) files.push_back(file);
  }
  if (std::ranges::count(known, name) == 0) {
    throw line.error(fmt::format("unknown example '{}'; {}", name, io::suggest(name, known)));
  }
  for (const ExampleFile& file : files) {
    if (fs::exists(fs::symlink_status(file.name))) {
      throw line.error(fmt::format("{} already exists; move it, or use another folder", file.name));
    }
  }
  for (const ExampleFile& file : files) write_new(file);
  std::cout << fmt::format("Run it with `maxton run {}.toml`\n", name);
}

}  // namespace maxton::app
