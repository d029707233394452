#include "app/sweep/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <set>

#include "app/sweep/index.hpp"
#include "app/text.hpp"
#include "io/output/layout.hpp"

namespace maxton::app::sweep {
namespace {

void add_files(const io::Config& point, io::Config& whole) {
  whole.portable.data.insert(point.portable.data.begin(), point.portable.data.end());
  for (const auto& input : point.inputs) {
    if (std::ranges::count(whole.inputs, input) == 0) whole.inputs.push_back(input);
  }
}

/// The lines that describe every point.
std::string shared_description(const Survey& survey) {
  std::string text;
  for (const std::string& line : survey.points.front().workload.description) {
    const auto has_line = [&](const Point& point) {
      return std::ranges::count(point.workload.description, line) > 0;
    };
    if (std::ranges::all_of(survey.points, has_line)) text += fmt::format("  {}\n", line);
  }
  return text;
}

}  // namespace

Survey survey(const io::Sweep& sweep, const JobOptions& options, const Measure& measure) {
  Survey found;
  std::string fingerprints;
  std::set<std::string> warnings;
  for (std::size_t point = 0; point < sweep.size(); ++point) {
    const std::string name = io::layout::point(point);
    try {
      const Job job(options, sweep.load(point));
      const Demand demand = measure(job);
      found.points.push_back({.values = sweep.describe(point),
                              .fingerprint = std::string(io::fingerprint_of(job.config().resolved)),
                              .config = job.config().portable.text,
                              .workload = job.workload(),
                              .demand = demand,
                              .disk_bytes = job.disk_bytes(demand)});
      fingerprints += found.points.back().fingerprint;
      add_files(job.config(), found.whole);
    } catch (const io::InputError& error) {
      throw io::InputError(fmt::format("{}\n  in the sweep's point {}, where {}", error.what(),
                                       name, sweep.describe(point)));
    }
    for (const std::string& warning : found.points.back().workload.warnings) {
      if (!warnings.insert(warning).second) continue;
      std::cerr << fmt::format("warning: from point {}: {}\n", name, warning);
    }
  }
  found.whole.resolved = io::fingerprint_line(fingerprints, sweep.edition());
  found.whole.portable.text = fmt::format("{} = {}\n", io::layout::kPointsKey, sweep.size());
  found.index = index_of(sweep);
  return found;
}

Demand peak_demand(const Survey& survey) {
  Demand peak;
  for (const Point& point : survey.points) {
    for (const auto part : {&Demand::host_bytes, &Demand::gpu_bytes, &Demand::seconds}) {
      peak.*part = std::max(peak.*part, point.demand.*part);
    }
  }
  return peak;
}

std::string describe(const Survey& survey) {
  const Workload& first = survey.points.front().workload;
  std::int64_t items = 0;
  std::int64_t steps = 0;
  bool steps_are_exact = true;
  double disk_bytes = 0;
  double seconds = 0;
  for (const Point& point : survey.points) {
    items = std::max(items, point.workload.items);
    steps += point.workload.steps;
    steps_are_exact = steps_are_exact && point.workload.steps_are_exact;
    disk_bytes += point.disk_bytes;
    seconds += point.demand.seconds;
  }
  const Demand peak = peak_demand(survey);
  return fmt::format(
      "{}\n  a sweep of {} points\n{}\n  {:8}up to {}\n  steps   {}{} in all\n  memory  up to "
      "{}{}\n"
      "  disk    about {} in all\n  time    about {} in all\n",
      survey.whole.inputs.front().string(), survey.points.size(), shared_description(survey),
      first.item, count_text(items), steps_are_exact ? "" : "about ", count_text(steps),
      bytes_text(peak.host_bytes),
      peak.gpu_bytes > 0 ? fmt::format(", and {} on the GPU", bytes_text(peak.gpu_bytes)) : "",
      bytes_text(disk_bytes), duration_text(seconds));
}

void require_disk(const Survey& survey, const std::vector<std::size_t>& points, double free_bytes) {
  double needed = 0;
  for (const std::size_t point : points) needed += survey.points[point].disk_bytes;
  if (needed <= free_bytes) return;
  throw io::InputError(fmt::format(
      "{}: the sweep needs {} of disk space, and {} is available; use fewer points or snapshots, "
      "or choose another disk with -o",
      survey.whole.inputs.front().string(), bytes_text(needed), bytes_text(free_bytes)));
}

}  // namespace maxton::app::sweep
