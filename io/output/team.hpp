#pragma once

#include <mpi.h>

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "solver/core/ranks.hpp"

namespace maxton::io {

/// One thread of each rank, doing work that succeeds on all of them or fails on all. Teams have a
/// communicator each, so several can work at once. Creating one is collective.
class Team {
 public:
  using Action = std::function<void()>;

  explicit Team(Ranks ranks);
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  /// Only the main thread may talk through these.
  [[nodiscard]] const Ranks& ranks() const { return ranks_; }
  /// MPI_COMM_NULL for a lone process.
  [[nodiscard]] MPI_Comm communicator() const { return communicator_; }
  /// Whether threads besides the main one may form teams.
  [[nodiscard]] bool allows_threads() const;

  /// Runs the action, and returns when all ranks have. If it throws on any, the first such rank's
  /// error is thrown on all. Calls may nest. If the others never come, because they wait inside
  /// the action for a rank that has failed, that rank reports its error and aborts them.
  void together(const Action& action) const;
  /// The same, for an action that only the first rank runs.
  void on_first(const Action& action) const;

 private:
  /// `status` is the exit status that this rank's error calls for, or 0.
  void agree(int status, std::string message) const;
  [[noreturn]] void abort(int status, const std::string& message) const;

  Ranks ranks_;
  MPI_Comm communicator_ = MPI_COMM_NULL;
};

/// Team::together, for an action that returns something.
template <class Make>
auto made_together(const Team& team, const Make& make) {
  std::optional<decltype(make())> made;
  team.together([&] { made.emplace(make()); });
  return std::move(*made);
}

}  // namespace maxton::io
