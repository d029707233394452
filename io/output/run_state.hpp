#pragma once

// How a run is doing, for other processes to see.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace maxton::io {

struct RunState {
  /// `running` means that a process holds the folder. A run that was killed is `stopped`.
  enum class Phase : std::uint8_t { none, running, stopped, failed, finished };

  struct Checkpoint {
    std::int64_t steps = 0;
    /// When it was written, in seconds since 1970.
    std::int64_t time = 0;
  };

  Phase phase = Phase::none;
  std::int64_t steps = 0;
  /// The share that is done, 0 to 1.
  double fraction = 0;
  /// Over all the run's sittings.
  double stepping_seconds = 0;
  /// Such as "310 M cells/s"; empty before the first step.
  std::string rate{};
  /// The solver's few words on its state.
  std::string note{};
  /// The result's `stop_reason`, or "killed"; and its `message`. Empty while running.
  std::string reason{};
  std::string message{};
  /// The one that a resume would start from.
  std::optional<Checkpoint> checkpoint{};
};

std::string_view name_of(RunState::Phase phase);

/// Reads a run's folder, which need not exist, without disturbing the run. A running run renews
/// its state every few seconds.
RunState read_run_state(const std::filesystem::path& directory);

/// For the process that holds the folder. A failure is ignored: the state only informs.
void write_run_state(const std::filesystem::path& directory, const RunState& state);

}  // namespace maxton::io
