#include "app/sweep/sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "app/signals.hpp"
#include "app/stopwatch.hpp"
#include "app/sweep/records.hpp"
#include "app/sweep/spectra.hpp"
#include "io/output/failure.hpp"
#include "io/output/layout.hpp"
#include "io/output/run_state.hpp"

namespace maxton::app::sweep {
namespace {

using Contents = io::RunDirectory::Contents;
using Phase = io::RunState::Phase;

Survey survey_here(const io::Sweep& sweep, const JobOptions& options, const io::Team& team) {
  const auto measure = [&](const Job& job) {
    const Placement placement = made_together(team, [&] { return job.place(team.ranks()); });
    // The disk has to hold all the points, which require_disk() sees to.
    team.together([&] { job.require_room(placement, INFINITY); });
    return placement.demand;
  };
  return made_together(team, [&] { return survey(sweep, options, measure); });
}

/// The first rank's view, which alone is sure to be up to date.
template <class Look>
auto as_first_sees(const io::Team& team, const Look& look) {
  decltype(look()) seen{};
  team.on_first([&] { seen = look(); });
  return team.ranks().gather_one(seen).front();
}

RunOptions options_for(std::size_t point, Phase phase, RunOptions options) {
  options.job.config = saved_config(options.directory, point);
  options.job.overrides.clear();
  options.directory /= io::layout::point(point);
  // Where there is no run to lose, this only lets the point go beside files of the user's.
  options.overwrite = phase == Phase::none;
  return options;
}

bool must_stop(const RunOptions& options, const Ranks& ranks) {
  const bool wish = stop_was_asked() || kSinceProgramStart.seconds() >= options.deadline;
  return std::ranges::max(ranks.gather_one<int>(wish)) != 0;
}

/// The folder must be held, and hold the sweep.
void run_points(std::size_t points, const RunOptions& options, io::RunDirectory& held,
                const io::Team& team) {
  const std::string directory = options.directory;
  const auto stopped_at = [&](const std::string& name) {
    return Stopped(
        fmt::format("the sweep stopped at point {} of {}; `maxton resume {}` continues it", name,
                    points, directory));
  };
  std::vector<std::string> failed;
  for (std::size_t point = 0; point < points; ++point) {
    const std::string name = io::layout::point(point);
    const Phase phase =
        as_first_sees(team, [&] { return io::read_run_state(options.directory / name).phase; });
    const bool is_left = phase != Phase::finished;
    if (is_left && must_stop(options, team.ranks())) throw stopped_at(name);
    if (is_left && !options.quiet) {
      std::cout << fmt::format("\nPoint {} of {}: {}\n", name, points,
                               saved_values(directory, point));
    }
    try {
      perform_run(options_for(point, phase, options), team.ranks());
    } catch (const Stopped&) {
      throw stopped_at(name);
    } catch (const std::exception& error) {
      std::cerr << fmt::format("maxton: point {} failed: {}\n", name, io::explain(error));
      failed.push_back(name);
    }
  }
  std::vector<std::filesystem::path> spectra;
  team.on_first([&] { spectra = join_spectra(held, points); });
  if (!failed.empty()) {
    throw std::runtime_error(
        fmt::format("{} of {} points failed: {}", failed.size(), points, fmt::join(failed, ", ")));
  }
  if (!options.quiet) {
    std::cout << fmt::format("\nAll {} points are finished; {} lists them\n", points,
                             (options.directory / io::layout::kIndex).string());
    for (const auto& name : spectra)
      std::cout << "  " << (options.directory / name).string() << '\n';
  }
}

}  // namespace

void check(const io::Sweep& sweep, const JobOptions& options) {
  const Survey survey = survey_here(sweep, options, io::Team({}));
  std::cout << describe(survey) << std::flush;
  require_disk(survey, all_points(survey), io::free_disk_bytes(options.default_directory()));
}

void run(const io::Sweep& sweep, const RunOptions& options, const Ranks& ranks) {
  const io::Team team(ranks);
  const Survey survey = survey_here(sweep, options.job, team);
  io::RunDirectory directory(options.directory, team);
  const bool afresh = admit(directory, survey.whole, options, team) == Contents::nothing;
  team.on_first([&] {
    require_disk(survey, afresh ? all_points(survey) : unfinished_points(survey, directory.path()),
                 directory.free_bytes());
  });
  if (!options.quiet) std::cout << describe(survey) << std::flush;
  save(survey, afresh, directory, team);
  run_points(survey.points.size(), options, directory, team);
}

void resume(const RunOptions& options, const Ranks& ranks) {
  const io::Team team(ranks);
  io::RunDirectory held(options.directory, team);
  const std::size_t points = as_first_sees(team, [&] {
    const std::size_t count = io::sweep_points(options.directory);
    if (exists(saved_config(options.directory, count - 1))) return count;
    throw io::InputError(
        fmt::format("{}: the sweep was cut short before it was saved; start it with `maxton run`",
                    options.directory.string()));
  });
  run_points(points, options, held, team);
}

}  // namespace maxton::app::sweep
