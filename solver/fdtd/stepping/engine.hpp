#pragma once

#include <functional>
#include <memory>
#include <numeric>
#include <span>

#include "solver/fdtd/stepping/cell_jobs.hpp"
#include "solver/fdtd/stepping/model.hpp"
#include "solver/fdtd/stepping/scheme.hpp"

namespace maxton::fdtd {

/// Sums of squared field values.
struct Norms {
  double electric = 0;
  double magnetic = 0;

  [[nodiscard]] double total() const { return electric + magnetic; }
  friend constexpr Norms operator+(const Norms& a, const Norms& b) {
    return {a.electric + b.electric, a.magnetic + b.magnetic};
  }
};

inline Norms sum(std::span<const Norms> parts) {
  return std::accumulate(parts.begin(), parts.end(), Norms{});
}

template <class Real>
struct Capture {
  std::shared_ptr<const Real> values;
  /// Blocks until the values are there.
  std::function<void()> wait;
};

/// Holds the fields on one device and steps them.
template <class Real>
class Engine {
 public:
  virtual ~Engine() = default;

  /// `drive` has a row for each step. Returns the record's rows, valid until the next call.
  virtual std::span<const Real> advance(int steps, std::span<const Real> drive) = 0;
  [[nodiscard]] virtual Norms measure(const IndexBox& cells) = 0;
  /// Takes one of the frames that the engine was made with.
  [[nodiscard]] virtual Capture<Real> capture(int frame) = 0;
};

struct EngineSettings {
  Scheme scheme = Scheme::sweeps;
  /// The most steps in one call of advance.
  int most_steps = 0;
  std::vector<FrameLayout> frames;
};

/// Refills the halos, for `steps` more steps. `run(box, job)` does a job on each cell of a box.
template <class Real, class Run>
void repeat_periods(const Domain& domain, const State<Real>& state, int steps, const Run& run) {
  for (int axis = 0; axis < 3; ++axis) {
    const int period = domain.period[axis];
    if (period == 0) continue;
    for (const Array3D<Real>& array : state.arrays()) {
      for (const Range halo : {Range{-steps, 0}, Range{period, period + steps}}) {
        IndexBox cells = array.view().box;
        if (volume(cells) == 0) continue;
        cells[axis] = halo;
        run(cells, RepeatPeriod<Real>{array.view(), axis, period});
      }
    }
  }
}

template <class Real, class Run>
void step_in_two_passes(const Domain& domain, const State<Real>& state,
                        const Lattice<Real>& lattice, const Signals<Real>& signals,
                        const Run& run) {
  repeat_periods(domain, state, 1, run);
  // E reads H one cell back, which may lie in a halo.
  IndexBox faces = domain.owned;
  for (int axis = 0; axis < 3; ++axis) faces[axis].begin -= domain.period[axis] > 0 ? 1 : 0;
  run(faces, UpdateField<Real, kMagnetic>{state.view(), lattice, signals});
  run(domain.owned, UpdateField<Real, kElectric>{state.view(), lattice, signals});
}

}  // namespace maxton::fdtd
