#include "io/config/reference.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/config/profile.hpp"
#include "io/config/schema.hpp"

namespace maxton::io {
namespace {

constexpr std::string_view kKeyHeadings =
    "\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n";

std::string default_of(const Key& key) {
  if (key.required) return "required";
  return key.fallback.empty() ? "" : fmt::format("`{}`", key.fallback);
}

std::string row_of(const Key& key, const Key& table) {
  std::string meaning(key.help);
  if (!key.only_if.key.empty() && &table != &schema()) {
    meaning = fmt::format("With {}. {}", describe(key.only_if), meaning);
  }
  Words rivals;
  for (const Key& other : table.keys) {
    if (key.conflicts_with(other)) rivals.push_back(other.name);
  }
  if (!rivals.empty()) meaning += fmt::format(" Instead of {}.", either(rivals, "`"));
  return fmt::format("| `{}` | {} | {} | {} |\n", key.name, describe(key), default_of(key),
                     meaning);
}

std::string section_of(const Key& table, const std::string& prefix = "") {
  std::string text = fmt::format("\n### `{}`\n", header_of(table, prefix));
  // A table inside another has its help in that one's row.
  if (prefix.empty())
    text += fmt::format("\n{}{}\n", table.required ? "Required. " : "", table.help);
  text += kKeyHeadings;
  for (const Key& key : table.keys) text += row_of(key, table);
  const std::string path =
      fmt::format("{}{}{}.", prefix, table.name, table.kind == Kind::named_tables ? ".NAME" : "");
  for (const Key& key : table.keys) {
    if (key.holds_tables()) text += section_of(key, path);
  }
  return text;
}

std::string chapter_of(std::string_view solver, std::string_view title) {
  std::string text =
      fmt::format("\n## {}\n\nWith `solver = \"{}\"`.\n{}", title, solver, kKeyHeadings);
  std::string sections;
  for (const Key& key : schema().keys) {
    if (std::ranges::count(key.only_if.values, solver) == 0) continue;
    if (key.holds_tables()) {
      sections += section_of(key);
    } else {
      text += row_of(key, schema());
    }
  }
  return text + sections;
}

std::string shared_chapter() {
  std::string text = "\n## Both solvers\n";
  for (const Key& key : schema().keys) {
    if (key.only_if.key.empty() && key.holds_tables()) text += section_of(key);
  }
  return text;
}

std::string profile_chapter() {
  const Key& profile = profile_schema();
  std::string text = fmt::format("\n## The Slurm profile\n\n{}\n{}", profile.help, kKeyHeadings);
  for (const Key& key : profile.keys) text += row_of(key, profile);
  return text;
}

std::string unit_chapter() {
  using enum Dimension;
  std::string text = "\n## Units\n\n| For | Write |\n|---|---|\n";
  for (const Dimension dimension : {length, time, frequency, angle, conductivity, mass, velocity}) {
    text += fmt::format("| {} | {} |\n", name_of(dimension), either(symbols_of(dimension), "`"));
  }
  return text;
}

}  // namespace

std::string key_reference() {
  return unit_chapter() + chapter_of("fdtd", "FDTD") + chapter_of("nbody", "N-body") +
         shared_chapter() + profile_chapter();
}

}  // namespace maxton::io
