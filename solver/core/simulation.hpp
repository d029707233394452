#pragma once

// What the run loop sees of a solver.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "solver/core/archive.hpp"
#include "solver/core/device.hpp"
#include "solver/core/ranks.hpp"
#include "solver/core/results.hpp"

namespace maxton {

struct Progress {
  std::int64_t steps = 0;
  /// The share of the run that is done, 0 to 1. A forecast where the run ends by itself.
  double fraction = 0;
  /// A few words on the state, such as "energy error 2e-09".
  std::string note;
};

struct Ending {
  /// One word for the result's `stop_reason`: "steps", "duration", "decayed", "unsettled" ...
  std::string reason;
  /// What went wrong, and the fix. Empty if the run finished well.
  std::string failure;
};

/// On several ranks, each has one of these. All members but progress() are then collective, and all
/// ranks get the same answers and take the same stretches.
class Simulation {
 public:
  virtual ~Simulation() = default;

  /// Takes a stretch of steps, short enough for a lively progress bar, and passes on the frames
  /// that fall due. Results never depend on how long the stretches are. Once it has returned an
  /// ending it must not be called again.
  virtual std::optional<Ending> advance(const FrameSink& sink) = 0;

  [[nodiscard]] virtual Progress progress() const = 0;

  /// Saves all state between two stretches, or loads it straight after Plan::start. A run that goes
  /// on from there gives the bits and the remaining frames of an unbroken one. Loading a run that
  /// ended "unsettled" grants it as long again.
  virtual void transfer(Archive& archive) = 0;

  /// Everything measured so far, apart from frames. Before the first step it gives the tables'
  /// names; after that, it is the last call but for progress().
  [[nodiscard]] virtual std::vector<Table> tables() = 0;
};

/// The size of a run, on any device.
struct Workload {
  /// "cells" or "bodies", and how many.
  std::string item;
  std::int64_t items = 0;
  /// What a rate counts, "cells" or "interactions", and how many of them make one step.
  std::string work;
  double work_per_step = 0;
  /// A forecast, unless `steps_are_exact`.
  std::int64_t steps = 0;
  bool steps_are_exact = true;
  std::int64_t frames = 0;
  /// Bytes of raw values in all frames, and in all tables, over `steps`.
  double frame_bytes = 0;
  double table_bytes = 0;
  /// Bytes that Simulation::transfer saves, beside the tables.
  double state_bytes = 0;
  /// Lines that describe the run, such as "grid 60 x 60 x 60, spacing 20 nm".
  std::vector<std::string> description;
  /// Doubts that do not stop the run.
  std::vector<std::string> warnings;
};

/// What a run takes on each rank's device.
struct Demand {
  double host_bytes = 0;
  double gpu_bytes = 0;
  /// A rough forecast of the stepping time.
  double seconds = 0;
};

/// A scene that has been checked and sized, with nothing large allocated yet. Device::cuda may be
/// started only if find_gpu() finds one. The CPU uses as many threads as OpenMP is set to.
class Plan {
 public:
  virtual ~Plan() = default;

  [[nodiscard]] virtual Workload workload() const = 0;
  /// Not collective. Where there is no GPU, it assumes a typical_gpu(). Throws SceneError if the
  /// scene cannot be split over so many ranks.
  [[nodiscard]] virtual Demand demand(Device device, int ranks) const = 0;
  /// Whether a GPU would be of use; a few bodies run faster without.
  [[nodiscard]] virtual bool gains_from_gpu() const = 0;
  /// Allocates and sets up. May still throw SceneError, on all ranks alike, so it comes before any
  /// output. Collective; all ranks name the same kind of device.
  [[nodiscard]] virtual std::unique_ptr<Simulation> start(Device device,
                                                          const Ranks& ranks) const = 0;
};

}  // namespace maxton
