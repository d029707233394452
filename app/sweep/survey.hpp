#pragma once

// What is known of a sweep once every point has been validated.

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "app/job.hpp"
#include "io/config/sweep.hpp"

namespace maxton::app::sweep {

struct Point {
  /// As Sweep::describe() gives them.
  std::string values;
  std::string fingerprint;
  /// The text of its portable copy.
  std::string config;
  Workload workload;
  Demand demand;
  double disk_bytes = 0;
};

struct Survey {
  /// Stands for the whole sweep in its folder: it has the fingerprint of all the points, and all
  /// their files, but no scene.
  io::Config whole;
  std::vector<Point> points;
  /// The text of index.csv.
  std::string index;
};

/// Says what a point would take, or throws InputError if it cannot be run.
using Measure = std::function<Demand(const Job&)>;

/// Prints the points' warnings. Throws InputError, which names the point at fault.
Survey survey(const io::Sweep& sweep, const JobOptions& options, const Measure& measure);

/// The most of each thing that any point takes.
Demand peak_demand(const Survey& survey);

/// The table of what the sweep is and what it takes.
std::string describe(const Survey& survey);

/// Throws InputError unless the disk has room for these points.
void require_disk(const Survey& survey, const std::vector<std::size_t>& points, double free_bytes);

}  // namespace maxton::app::sweep
