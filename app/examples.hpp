#pragma once

#include <span>
#include <string_view>

namespace maxton::app {

struct ExampleFile {
  std::string_view name;
  std::string_view text;
};

/// The files of configs/, by name, as they were when the program was built.
std::span<const ExampleFile> example_files();

}  // namespace maxton::app
