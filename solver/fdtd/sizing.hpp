#pragma once

#include "solver/fdtd/problem.hpp"

namespace maxton::fdtd {

/// How a run is stepped. All ranks must use the same.
struct Pace {
  Scheme scheme = Scheme::sweeps;
  /// Steps between two refills of the halos.
  int depth = 1;
  /// As many steps as keep a progress bar lively.
  double lively_steps = 1;

  /// Steps between two returns to the run loop, with this many values driven or recorded in each.
  [[nodiscard]] int stretch(int columns) const;
};

/// Works out the memory and time of a problem's busiest rank, and a pace to suit, allocating
/// nothing. The figures for time are rough.
template <class Real>
class Sizing {
 public:
  /// `scheme` overrules the choice of one.
  Sizing(const Problem& problem, Device device, int ranks, std::optional<Scheme> scheme);

  [[nodiscard]] const Decomposition& decomposition() const { return decomposition_; }
  /// For each part of the fields.
  [[nodiscard]] double sparse_values() const { return footprint_.sparse_values; }
  [[nodiscard]] Pace pace() const;
  [[nodiscard]] Demand demand() const;
  [[nodiscard]] Domain domain(int rank, int depth) const;

 private:
  /// The most that any rank has of each, in bytes.
  struct Footprint {
    double state = 0;
    double model = 0;
    double frames = 0;
    double halos = 0;
    double sparse = 0;
    double sums = 0;
    double zone = 0;
    /// Not in bytes: see MediaCensus. The share is of the bricks.
    double sparse_values = 0;
    double special_share = 0;
  };

  [[nodiscard]] int depth_of(Scheme scheme) const;
  [[nodiscard]] Footprint measure(int depth) const;
  [[nodiscard]] bool suits_gpu_sweeps() const;
  [[nodiscard]] double gpu_bytes() const;
  [[nodiscard]] double seconds_per_step() const;

  const Problem& problem_;
  Device device_;
  Decomposition decomposition_;
  Scheme scheme_;
  std::int64_t site_bricks_;
  Footprint footprint_;
};

}  // namespace maxton::fdtd
