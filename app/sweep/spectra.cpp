#include "app/sweep/spectra.hpp"

#include <fmt/core.h>

#include <fstream>
#include <map>
#include <string>

#include "io/output/draft.hpp"
#include "io/output/layout.hpp"

namespace maxton::app::sweep {
namespace {

namespace fs = std::filesystem;

/// The text of each joined table, by its name.
using Spectra = std::map<fs::path, std::string>;

/// `keys` and `values` are the index's header and the point's row.
void add_table(const fs::path& file, const std::string& keys, const std::string& values,
               Spectra& spectra) {
  std::ifstream table(file);
  std::string line;
  if (!std::getline(table, line) || !line.starts_with("frequency,")) return;
  const std::string header = fmt::format("{},{}\n", keys, line);
  std::string& text = spectra.try_emplace(io::layout::spectra(file), header).first->second;
  // The sweep may change a monitor's type.
  if (!text.starts_with(header)) return;
  while (std::getline(table, line)) text += fmt::format("{},{}\n", values, line);
}

}  // namespace

std::vector<fs::path> join_spectra(io::RunDirectory& directory, std::size_t points) {
  std::ifstream index(directory.path() / io::layout::kIndex);
  std::string keys;
  std::getline(index, keys);
  Spectra spectra;
  std::string values;
  for (std::size_t point = 0; point < points && std::getline(index, values); ++point) {
    // The user may have sorted the index.
    const fs::path folder = directory.path() / values.substr(0, values.find(','));
    if (!exists(folder / io::layout::kResult)) continue;
    for (const fs::path& file : fs::directory_iterator(folder)) {
      if (file.extension() == ".csv") add_table(file, keys, values, spectra);
    }
  }
  if (spectra.empty()) return {};

  std::vector<fs::path> names;
  directory.open_drafts();
  for (const auto& [name, text] : spectra) {
    io::Draft(directory, name).write_text(text).publish();
    names.push_back(name);
  }
  directory.tidy(false);
  return names;
}

}  // namespace maxton::app::sweep
