#include <iostream>

#include "app/commands.hpp"
#include "app/job.hpp"
#include "app/sweep/sweep.hpp"
#include "io/output/directory.hpp"

namespace maxton::app {

void check(CommandLine& line) {
  JobOptions options;
  if (!options.parse(line)) return;
  const io::Sweep points(options.config, options.overrides);
  if (points.varies()) {
    sweep::check(points, options);
    return;
  }
  const Job job(options, points.load(0));
  const Placement placement = job.place();
  std::cout << job.describe(placement) << std::flush;
  job.print_warnings();
  job.require_room(placement, io::free_disk_bytes(options.default_directory()));
}

}  // namespace maxton::app
