#pragma once

#include <cstdint>

#include "solver/core/ranks.hpp"

namespace maxton::nbody {

struct Range {
  std::int64_t first = 0;
  std::int64_t end = 0;
};

/// One of `count` even parts of some work; by default, all of it.
struct Share {
  int index = 0;
  int count = 1;

  /// This part's items among `total`. It may have none.
  [[nodiscard]] Range of(std::int64_t total) const {
    return {total * index / count, total * (index + 1) / count};
  }
};

inline Share share_of(const Ranks& ranks) { return {ranks.rank(), ranks.size()}; }

}  // namespace maxton::nbody
