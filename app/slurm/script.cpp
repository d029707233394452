#include "app/slurm/script.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>

#include "app/slurm/queue.hpp"
#include "io/output/layout.hpp"

namespace maxton::app::slurm {
namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

constexpr std::string_view kScript = R"script(#!/bin/bash
# Written by `maxton submit`. The job stops with a checkpoint ahead of its time limit, and puts
# itself back in the queue until the run is finished.

#SBATCH {options}

# These would tell of a launcher that `maxton submit` itself ran under.
unset "${{!SLURM_STEP_@}}" "${{!OMPI_COMM_WORLD_@}}" PMIX_RANK PMI_RANK PMI_SIZE

signalled=
trap 'signalled=yes' USR1 TERM
{setup}
maxton={maxton}
directory={directory}
{paths}

echo "Job $SLURM_JOB_ID starts on $SLURM_JOB_NODELIST at $(date)"
{launcher}"$maxton" run "$config" -o "$output" \
  --device {device} --threads "${{SLURM_CPUS_PER_TASK:-1}}" --wall-time {wall_time}s &

# A signal reaches only this shell, and cuts its wait short.
while true; do
  [[ -z $signalled ]] || kill -USR1 $!
  signalled=
  wait $!
  status=$?
  [[ -n $signalled ]] || break
done

# 75: stopped with a checkpoint. 138: signalled while still starting.
((status == 75 || status == 138)) || exit "$status"

stop="$SLURM_JOB_ID $("$maxton" status "$output" | grep '^  steps')"
echo "$stop" >>"$directory/{job}/stops"
if (($(grep -cxF "$stop" "$directory/{job}/stops") >= 3)); then
  echo "Giving up after three stops at the same step; submit again with a longer --time." >&2
  exit 1
fi

# With Incomplete, a job that has been cancelled stays so.
scontrol requeue Incomplete "{task}"
exit 75
)script";

std::string shell_quoted(const fs::path& path) {
  return fmt::format("'{}'", boost::replace_all_copy(path.string(), "'", R"('\'')"));
}

/// "0-3,7"
std::string ranges_of(const std::vector<std::size_t>& points) {
  Lines ranges;
  for (auto first = points.begin(); first != points.end();) {
    auto last = first;
    while (last + 1 != points.end() && last[1] == *last + 1) ++last;
    ranges.push_back(first == last ? std::to_string(*first) : fmt::format("{}-{}", *first, *last));
    first = last + 1;
  }
  return fmt::format("{}", fmt::join(ranges, ","));
}

/// How long before the limit the run must have stopped.
int margin_seconds(int limit_seconds) { return std::clamp(limit_seconds / 10, 15, 600); }

Lines options_of(const Request& request, const Work& work, int limit_seconds) {
  std::string name = work.name;
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
  Lines options = request.options(work.demand);
  options.insert(options.begin(), "--job-name=" + name);
  if (!work.points.empty()) options.push_back("--array=" + ranges_of(work.points));

  // Slurm may signal a minute early, which would leave a short job no time to get anywhere.
  if (limit_seconds >= 3 * 60) {
    options.push_back(fmt::format("--signal=B:USR1@{}", margin_seconds(limit_seconds)));
  }
  const fs::path pattern = boost::replace_all_copy(work.directory.string(), "%", "%%");
  const fs::path log = work.points.empty() ? log_of(pattern) : log_of(pattern, "%3a");
  options.insert(options.end(),
                 {"--requeue", "--output=" + sbatch_quoted(log), "--open-mode=append"});
  return options;
}

std::string setup_of(const io::Profile& profile) {
  return profile.setup.empty() ? "" : fmt::format("\n{}\n", fmt::join(profile.setup, "\n"));
}

std::string paths_of(const Work& work) {
  if (work.points.empty()) {
    return fmt::format("config={}\noutput=$directory", config_of("$directory").string());
  }
  return fmt::format(
      "point=$(printf %03d "
      "\"$SLURM_ARRAY_TASK_ID\")\nconfig=$directory/{}\noutput=$directory/$point",
      io::layout::point_config("$point").string());
}

/// One rank needs no MPI, and so no flavour of it.
std::string launcher_of(const Request& request) {
  if (request.ranks() == 1) return "";
  // Were the first rank to exit with 75 to get the others killed, that status would be lost.
  return fmt::format("srun --mpi={} --cpus-per-task={} --kill-on-bad-exit=0 \\\n  ",
                     request.profile().mpi, request.profile().cores_per_rank);
}

}  // namespace

fs::path config_of(const fs::path& directory) {
  return directory / io::layout::kJob / "config.toml";
}

std::string batch_script(const Request& request, const Work& work) {
  using fmt::arg;
  const int limit = 60 * request.minutes(work.demand);
  // An array's own id is also that of its last task, and requeuing it would requeue them all.
  const char* task =
      work.points.empty() ? "$SLURM_JOB_ID" : "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID";
  const Lines options = options_of(request, work, limit);
  return fmt::format(kScript, arg("options", fmt::join(options, "\n#SBATCH ")),
                     arg("setup", setup_of(request.profile())),
                     arg("maxton", shell_quoted(fs::read_symlink("/proc/self/exe"))),
                     arg("directory", shell_quoted(work.directory)), arg("paths", paths_of(work)),
                     arg("launcher", launcher_of(request)),
                     arg("device", name_of(request.device())),
                     arg("wall_time", limit - margin_seconds(limit)), arg("job", io::layout::kJob),
                     arg("task", task));
}

}  // namespace maxton::app::slurm
