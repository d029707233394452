#pragma once

#include "solver/core/buffer.hpp"
#include "solver/core/cuda/runtime.hpp"
#include "solver/fdtd/stepping/engine.hpp"

namespace maxton::fdtd::gpu {

/// Carries packed halos from this rank's card to its neighbours', each by the shortest way.
template <class Real>
class HaloExchange {
 public:
  /// Collective.
  explicit HaloExchange(const EngineSettings& settings);
  ~HaloExchange();

  [[nodiscard]] Real* outbox() const { return outbox_.data(); }

  /// Sends the outbox once the stream has filled it. Returns the inbox, which is full by the time
  /// that the stream's later work runs.
  Real* trade(const cuda::Stream& stream);

 private:
  enum class Way : std::uint8_t {
    /// Periodic sides of this rank's own.
    within_rank,
    /// MPI reads and writes device memory.
    through_mpi,
    /// The peer is on this machine and has let us map its inbox. MPI only says "done".
    mapped,
    staged,
  };

  struct Route {
    Link link;
    Way way = Way::staged;
    std::shared_ptr<void> mapping;
    /// Where our values go in each of the peer's two inboxes.
    std::array<Real*, 2> destination{};
  };

  void map_neighbours();

  Ranks ranks_;
  std::vector<Route> routes_;
  Buffer<Real> outbox_;
  /// Two inboxes, used in turn, since a peer may send the next halo while this one is unpacked.
  Buffer<Real> inboxes_;
  int turn_ = 0;
  Buffer<Real> staged_out_;
  Buffer<Real> staged_in_;
};

}  // namespace maxton::fdtd::gpu
