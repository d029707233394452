#include <fmt/core.h>

#include <filesystem>
#include <iostream>
#include <stdexcept>
#include <string>

#include "app/commands.hpp"
#include "app/job.hpp"
#include "app/progress.hpp"
#include "app/recorder.hpp"
#include "app/run_loop.hpp"
#include "app/signals.hpp"
#include "app/stopwatch.hpp"
#include "app/text.hpp"
#include "io/output/directory.hpp"
#include "io/output/result.hpp"

namespace maxton::app {
namespace {

namespace fs = std::filesystem;
using Contents = io::RunDirectory::Contents;

const Stopwatch kSinceProgramStart;

struct RunOptions {
  JobOptions job;
  std::string directory;
  bool overwrite = false;
  bool quiet = false;

  [[nodiscard]] bool parse(CommandLine& line) {
    const auto set_directory = [&](const std::string& path) {
      if (path.empty()) throw line.error("--output: the folder's name is empty");
      directory = path;
    };
    auto add = line.add_options();
    add("output,o", po::value<std::string>()->value_name("DIR")->notifier(set_directory),
        "The folder for the results. The default is the config's name with .out, in the current "
        "folder.");
    add("overwrite", po::bool_switch(&overwrite),
        "Run even if DIR holds something else. Removes only what Maxton wrote there.");
    add("quiet,q", po::bool_switch(&quiet), "Print no plan, progress or summary.");
    if (!job.parse(line)) return false;
    if (directory.empty()) directory = job.default_directory();
    return true;
  }
};

void refuse_other_contents(Contents contents, const std::string& directory) {
  if (contents == Contents::other_run) {
    throw io::InputError(fmt::format(
        "{}: holds a run of a different config; replace it with --overwrite, or choose another "
        "folder with -o",
        directory));
  }
  if (contents == Contents::users_files) {
    throw io::InputError(fmt::format(
        "{}: holds files that Maxton did not write; write beside them with --overwrite, or choose "
        "another folder with -o",
        directory));
  }
}

void refuse_to_remove_inputs(const io::RunDirectory& directory, const Job& job) {
  for (const fs::path& input : job.input_files()) {
    if (!directory.would_remove(input)) continue;
    throw io::InputError(fmt::format(
        "{}: this input is among the results that the run would replace; copy it elsewhere, or "
        "choose another folder with -o",
        input.string()));
  }
}

void print_summary(const io::RunRecord& record, const Workload& workload, const std::string& note,
                   const fs::path& directory, const std::vector<fs::path>& files) {
  std::cout << fmt::format(
      "{} ({}) after {} steps in {}: {}{}{}\n",
      record.status == io::Status::finished ? "Finished" : "Stopped", record.ending.reason,
      count_text(record.steps), duration_text(record.stepping_seconds),
      rate_text(workload, record.steps, record.stepping_seconds), note.empty() ? "" : ", ", note);
  for (const fs::path& file : files) {
    std::cout << fmt::format("  {}{}\n", (directory / file).string(),
                             file.extension() == ".pvd" ? "  (open in ParaView)" : "");
  }
  std::cout << std::flush;
}

void simulate(const RunOptions& options, const Job& job, io::RunDirectory& directory) {
  const Placement placement = job.place();
  const Workload& workload = job.workload();
  job.require_room(placement, directory.free_bytes());
  if (!options.quiet) std::cout << job.describe(placement) << '\n' << std::flush;
  job.print_warnings();
  const auto simulation = job.start(placement.device);

  // The input is now known to be good, and the folder may change.
  catch_stop_signals();
  directory.begin(job.config().resolved, planned_files(job.config(), simulation->tables()));
  Recorder recorder(directory);
  io::RunRecord record{.maxton_version = MAXTON_VERSION,
                       .config = job.config().resolved,
                       .device = placement.device,
                       .device_name = placement.device_name,
                       .threads = placement.threads,
                       .item = workload.item,
                       .items = workload.items,
                       .setup_seconds = kSinceProgramStart.seconds()};
  step_to_end(*simulation, workload, options.quiet, recorder, record);
  recorder.finish(*simulation, record);

  if (!options.quiet) {
    print_summary(record, workload, simulation->progress().note, directory.path(),
                  recorder.written());
  }
  if (record.status != io::Status::finished) throw std::runtime_error(record.ending.failure);
}

}  // namespace

void run(CommandLine& line) {
  RunOptions options;
  if (!options.parse(line)) return;
  const Job job(options.job);
  io::RunDirectory directory(options.directory);
  if (!options.overwrite) {
    const Contents contents = directory.contents(job.config().resolved);
    refuse_other_contents(contents, options.directory);
    if (contents == Contents::finished) {
      std::cout << options.directory
                << ": this run is already finished, so it is skipped; --overwrite repeats it\n";
      return;
    }
    if (contents == Contents::unfinished) {
      std::cout << options.directory
                << ": this run is unfinished, so it starts again from step 0\n";
    }
  }
  refuse_to_remove_inputs(directory, job);
  simulate(options, job, directory);
}

}  // namespace maxton::app
