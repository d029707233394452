#include <fmt/core.h>

#include <filesystem>
#include <string>

#include "app/commands.hpp"
#include "app/edition.hpp"
#include "app/launcher.hpp"
#include "app/run.hpp"
#include "app/signals.hpp"
#include "app/slurm/script.hpp"
#include "app/sweep/sweep.hpp"
#include "io/config/wall_time.hpp"
#include "io/output/layout.hpp"

namespace maxton::app {
namespace {

/// Comes before the options are read, so that a mistake in them is reported once.
const Ranks& get_ready() {
  catch_stop_signals();
  return launched_ranks();
}

void add_shared_options(CommandLine& line, RunOptions& options) {
  const auto set_deadline = [&](const std::string& text) {
    const auto seconds = io::parse_wall_time(text);
    if (!seconds) {
      throw line.error(fmt::format("--wall-time: '{}' is not {}", text, io::kWallTimeForms));
    }
    options.deadline = *seconds;
  };
  auto add = line.add_options();
  add("wall-time", po::value<std::string>()->value_name("TIME")->notifier(set_deadline),
      "Stop with a checkpoint, and exit with 75, before this much time has passed: 2h, 04:00:00.");
  add("quiet,q", po::bool_switch(&options.quiet), "Print no plan, progress or summary.");
}

/// A run's own copy; or, if it never started, that of its job or its sweep.
std::filesystem::path saved_config(const std::filesystem::path& directory) {
  const std::filesystem::path folder = (directory / "").parent_path();
  for (const auto& file :
       {directory / io::layout::kConfig, slurm::config_of(directory),
        folder.parent_path() / io::layout::point_config(folder.filename().string())}) {
    if (exists(file)) return file;
  }
  throw io::InputError(fmt::format(
      "{}: holds no run to resume; name a run's output folder, or start one with `maxton run`",
      directory.string()));
}

void keep_edition(RunOptions& options, const Ranks& ranks) {
  options.job.edition = made_together(
      io::Team(ranks), [&] { return edition_to_continue(options.job, options.directory); });
}

}  // namespace

void run(CommandLine& line) {
  const Ranks& ranks = get_ready();
  RunOptions options;
  add_output_option(line, options.directory);
  auto add = line.add_options();
  add("overwrite", po::bool_switch(&options.overwrite),
      "Start from step 0, whatever DIR holds. Removes only what Maxton wrote there.");
  add_shared_options(line, options);
  if (!options.job.parse(line)) return;
  if (options.directory.empty()) options.directory = options.job.default_directory();
  if (!options.overwrite) keep_edition(options, ranks);
  const io::Sweep points = made_together(io::Team(ranks), [&] {
    return io::Sweep(options.job.config, options.job.overrides, options.job.edition);
  });
  if (points.varies()) {
    sweep::run(points, options, ranks);
  } else {
    perform_run(options, ranks);
  }
}

void resume(CommandLine& line) {
  const Ranks& ranks = get_ready();
  RunOptions options;
  add_shared_options(line, options);
  options.job.add_device_options(line);
  std::string directory;
  if (!line.parse("DIR", directory)) return;
  options.directory = directory;
  options.job.config = made_together(io::Team(ranks), [&] { return saved_config(directory); });
  keep_edition(options, ranks);
  if (io::sweep_points(directory) > 0) {
    sweep::resume(options, ranks);
  } else {
    perform_run(options, ranks);
  }
}

}  // namespace maxton::app
