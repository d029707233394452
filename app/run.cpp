#include "app/run.hpp"

#include <fmt/core.h>

#include <cmath>
#include <iostream>
#include <optional>
#include <string>

#include "app/progress.hpp"
#include "app/run_loop.hpp"
#include "app/slurm/queue.hpp"
#include "app/stopwatch.hpp"
#include "app/text.hpp"
#include "io/output/directory.hpp"
#include "io/output/result.hpp"

namespace maxton::app {
namespace {

namespace fs = std::filesystem;
using Contents = io::RunDirectory::Contents;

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

void refuse_to_displace_job(const fs::path& directory, const io::Config& config) {
  const auto job = slurm::last_submission(directory);
  if (!job || job->fingerprint == io::fingerprint_of(config.resolved)) return;
  try {
    if (job->tasks().empty()) return;
  } catch (const slurm::QueueUnknown&) {
    return;  // The folder has been taken to a machine without that queue.
  }
  throw io::InputError(
      fmt::format("{}: job {} is queued for it, with a different config; cancel that, or choose "
                  "another folder with -o",
                  directory.string(), job->id));
}

void refuse_to_remove_inputs(const io::RunDirectory& directory, const io::Config& config) {
  for (const fs::path& input : config.inputs) {
    if (!directory.would_remove(input)) continue;
    throw io::InputError(fmt::format(
        "{}: this input is among the results that the run would replace; copy it elsewhere, or "
        "choose another folder with -o",
        input.string()));
  }
}

void print_summary(const io::RunRecord& record, const Workload& workload, const std::string& note,
                   const fs::path& directory, const Recorder& recorder) {
  std::cout << fmt::format(
      "{} ({}) after {} steps in {}: {}{}{}\n",
      record.status == io::Status::finished ? "Finished" : "Stopped", record.ending.reason,
      count_text(record.steps), duration_text(record.stepping_seconds),
      rate_text(workload, record.steps, record.stepping_seconds), note.empty() ? "" : ", ", note);
  for (const std::string& line : recorder.findings()) std::cout << fmt::format("  {}\n", line);
  if (!recorder.findings().empty()) std::cout << '\n';
  for (const fs::path& file : recorder.written()) {
    std::cout << fmt::format("  {}{}\n", (directory / file).string(),
                             file.extension() == ".pvd" ? "  (open in ParaView)" : "");
  }
  std::cout << std::flush;
}

/// Ranks that were given different configs would wait for each other for ever.
void require_one_config(const Job& job, const Ranks& ranks) {
  const std::string mine(io::fingerprint_of(job.config().resolved));
  if (ranks.broadcast(mine) == mine) return;
  throw io::InputError(fmt::format(
      "{}: rank {} reads another config or other data than rank 0; give all ranks the same files",
      job.config().inputs.front().string(), ranks.rank()));
}

/// The record of the run, or nothing if it was already finished.
std::optional<io::RunRecord> simulate(const RunOptions& options, const io::Team& team) {
  const Stopwatch setup;
  const auto note = [&](const std::string& text) {
    std::cout << options.directory.string() << ": " << text << '\n' << std::flush;
  };
  const Job job =
      made_together(team, [&] { return Job(options.job, std::isfinite(options.deadline)); });
  team.together([&] { require_one_config(job, team.ranks()); });

  io::RunDirectory directory(options.directory, team);
  const Contents contents = admit(directory, job.config(), options, team);
  if (contents == Contents::finished) {
    team.on_first([&] { directory.tidy(true); });
    note("this run is already finished, so it is skipped; `run --overwrite` repeats it");
    return std::nullopt;
  }

  if (options.job.edition == io::Edition::first && job.workload().item == "cells") {
    note("this run was begun by Maxton 0.1, and keeps that version's grid and averaging");
  }
  const Placement placement = made_together(team, [&] { return job.place(team.ranks()); });
  team.together([&] {
    job.require_room(placement, team.ranks().is_first() ? directory.free_bytes() : INFINITY);
  });
  if (!options.quiet) std::cout << job.describe(placement) << '\n' << std::flush;
  job.print_warnings();
  if (!placement.warning.empty()) std::cerr << "warning: " << placement.warning << '\n';
  const auto simulation =
      made_together(team, [&] { return job.start(placement.device, team.ranks()); });

  // The input is now known to be good, and the folder may change.
  RunLoop loop(options, job, placement, *simulation, directory, team);
  if (contents == Contents::checkpointed) {
    loop.resume();
    note("this run is unfinished, so it continues from its checkpoint at step " +
         count_text(simulation->progress().steps));
  } else {
    loop.begin();
  }
  if (contents == Contents::begun) {
    note("this run is unfinished and has no checkpoint, so it starts again from step 0");
  }
  const io::RunRecord& record = loop.run(setup.seconds());
  if (!options.quiet) {
    print_summary(record, job.workload(), simulation->progress().note, directory.path(),
                  loop.recorder());
  }
  return record;
}

}  // namespace

Contents admit(const io::RunDirectory& directory, const io::Config& config,
               const RunOptions& options, const io::Team& team) {
  const Contents contents = options.overwrite ? Contents::nothing : directory.contents(config);
  team.on_first([&] {
    refuse_to_displace_job(options.directory, config);
    refuse_other_contents(contents, options.directory);
    if (contents != Contents::finished) refuse_to_remove_inputs(directory, config);
  });
  return contents;
}

void perform_run(const RunOptions& options, const Ranks& ranks) {
  const io::Team team(ranks);
  const auto record = made_together(team, [&] { return simulate(options, team); });
  if (!record || record->status == io::Status::finished) return;
  if (was_interrupted(*record)) throw Stopped(record->ending.failure);
  throw std::runtime_error(record->ending.failure);
}

}  // namespace maxton::app
