#include "app/slurm/queue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <thread>

#include "app/slurm/program.hpp"
#include "app/stopwatch.hpp"
#include "io/config/text.hpp"
#include "io/output/descriptor.hpp"
#include "io/output/layout.hpp"

namespace maxton::app::slurm {
namespace {

namespace fs = std::filesystem;

fs::path note_of(const fs::path& directory) { return directory / io::layout::kJob / "submission"; }

/// Reads a line of "index|state|reason or nodes".
std::optional<Task> read_task(std::string_view line) {
  const io::Words fields = io::split(line, '|');
  if (fields.size() != 3) return std::nullopt;
  const bool is_placed = !fields[2].empty() && !fields[2].starts_with('(');
  return Task{io::parse_all<std::size_t>(fields[0]),
              fmt::format("{} {}{}", fields[1], is_placed ? "on " : "", fields[2])};
}

}  // namespace

std::vector<Task> Submission::tasks() const {
  std::vector<std::string> words = {"squeue", "--noheader", "--array", "--jobs=" + id,
                                    "--format=%K|%T|%R"};
  if (!cluster.empty()) words.push_back("--clusters=" + cluster);
  const Reply reply = call(words);
  // The controller forgets a job some minutes after its end.
  if (!reply.succeeded && !reply.complaint.contains("Invalid job id")) {
    throw QueueUnknown(fmt::format("cannot ask Slurm about job {} ({})", id, reply.complaint));
  }
  std::vector<Task> tasks;
  for (const std::string_view line : io::split(reply.output, '\n')) {
    if (const auto task = read_task(line)) tasks.push_back(*task);
  }
  return tasks;
}

void Submission::wait() const {
  // A controller may be away for a while, as when it is restarted.
  constexpr int kMostSilences = 20;
  const Stopwatch waited;
  for (int silences = 0;;) {
    try {
      if (tasks().empty()) return;
      silences = 0;
    } catch (const QueueUnknown&) {
      if (++silences == kMostSilences) throw;
    }
    // Prompt for a short job, and light on the controller for a long one.
    const double pause = std::clamp(waited.seconds() / 30, 0.5, 60.0);
    std::this_thread::sleep_for(std::chrono::duration<double>(pause));
  }
}

fs::path script_of(const fs::path& directory) { return directory / io::layout::kJob / "job.sh"; }

fs::path log_of(const fs::path& directory, const std::string& point) {
  return directory / io::layout::kJob / (point + ".log");
}

Submission enqueue(const fs::path& directory, const std::string& fingerprint) {
  const Reply reply = call({"sbatch", "--parsable", fs::absolute(script_of(directory))});
  if (!reply.succeeded) {
    throw std::runtime_error(fmt::format(
        "sbatch refused {}; change the options or the profile, and submit again. It said:\n{}",
        script_of(directory).string(), reply.complaint));
  }
  if (!reply.complaint.empty()) std::cerr << reply.complaint << '\n';
  // The last word is "id" or "id;cluster"; sites' wrappers put notices before it.
  const io::Words parts =
      io::split(io::split(io::split(reply.output, '\n').back(), ' ').back(), ';');
  Submission job{std::string(parts[0]), std::string(parts.size() > 1 ? parts[1] : ""), fingerprint};
  io::Descriptor(note_of(directory), O_WRONLY | O_CREAT | O_TRUNC)
      .write(fmt::format("{}\n{}\n{}\n", job.id, job.fingerprint, job.cluster));
  return job;
}

std::optional<Submission> last_submission(const fs::path& directory) {
  std::ifstream note(note_of(directory));
  Submission job;
  if (!(note >> job.id >> job.fingerprint)) return std::nullopt;
  note >> job.cluster;
  return job;
}

}  // namespace maxton::app::slurm
