#pragma once

#include <string>

#include "solver/core/ranks.hpp"

namespace maxton::app {

struct Cores {
  /// This rank's part of those that it may use, which other ranks may use too.
  int share = 1;
  /// What to change, if a launcher has tied the ranks to fewer cores than the job has.
  std::string warning;
};

/// Collective.
Cores divide_cores(const Ranks& ranks);

}  // namespace maxton::app
