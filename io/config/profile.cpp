#include "io/config/profile.hpp"

#include <cstdlib>

#include "io/config/numbers.hpp"
#include "io/config/schema.hpp"
#include "io/config/structure.hpp"
#include "io/config/toml_syntax.hpp"

namespace maxton::io {
namespace {

namespace fs = std::filesystem;

fs::path folder_in(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

std::string text_or_empty(const Node* node) { return node != nullptr ? node->text() : ""; }

std::vector<std::string> lines_of(const Node& node) {
  std::vector<std::string> lines;
  for (const Node& line : node.values()) lines.push_back(line.text());
  return lines;
}

}  // namespace

const Key& profile_schema() {
  static const Key kProfile{
      .kind = Kind::table,
      .help =
          "`maxton submit` reads these from `~/.config/maxton/profile.toml`, or from "
          "`$XDG_CONFIG_HOME/maxton/profile.toml`.",
      .keys = {
          {.name = "account", .kind = Kind::text, .help = "Unless `--account` is given."},
          {.name = "partition", .kind = Kind::text, .help = "Unless `--partition` is given."},
          {.name = "cores_per_rank",
           .kind = Kind::integer,
           .range = {1, 4096},
           .fallback = "1",
           .help = "Each rank runs a thread on each."},
          {.name = "time_limit",
           .kind = Kind::wall_time,
           .range = kPositive,
           .fallback = R"("4h")",
           .help = "The most that a job asks for, unless `--time` is given."},
          {.name = "mpi",
           .kind = Kind::name,
           .fallback = R"("pmix")",
           .help = "How `srun` starts MPI: one of those that `srun --mpi=list` gives."},
          {.name = "setup",
           .kind = Kind::text,
           .count = Count::any,
           .fallback = "[]",
           .help = "Shell lines that each job starts with, such as `module load openmpi`."},
          {.name = "sbatch",
           .kind = Kind::text,
           .count = Count::any,
           .fallback = "[]",
           .help =
               "More `#SBATCH` options, such as `--qos=long`. One for memory replaces Maxton's."},
      }};
  return kProfile;
}

fs::path profile_path() {
  const fs::path configs = folder_in("XDG_CONFIG_HOME");
  return (configs.empty() ? folder_in("HOME") / ".config" : configs) / "maxton/profile.toml";
}

Profile load_profile(const fs::path& file) {
  Node root = exists(file) ? parse_file(file) : Node{};
  complete(root, profile_schema(), file.parent_path());
  convert_numbers(root, {});
  for (const Node& option : root["sbatch"].values()) {
    if (!option.text().starts_with('-')) option.fail("must be an option, such as \"--qos=long\"");
  }
  return {.account = text_or_empty(root.find("account")),
          .partition = text_or_empty(root.find("partition")),
          .cores_per_rank = static_cast<int>(root["cores_per_rank"].integer()),
          .longest_seconds = root["time_limit"].number,
          .mpi = root["mpi"].text(),
          .setup = lines_of(root["setup"]),
          .sbatch = lines_of(root["sbatch"])};
}

}  // namespace maxton::io
