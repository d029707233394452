#include "solver/fdtd/stepping/cuda/halo_exchange.hpp"

#include <algorithm>

namespace maxton::fdtd::gpu {
namespace {

struct Invitation {
  cudaIpcMemHandle_t inboxes{};
  std::array<std::int64_t, 2> offsets{};
  bool valid = false;
};

/// Sends one value to each peer, and returns theirs.
template <class T>
std::vector<T> swap_with(const Ranks& ranks, const std::vector<int>& peers, std::vector<T> ours) {
  std::vector<T> theirs(ours.size());
  std::vector<Message> sends;
  std::vector<Message> receives;
  for (std::size_t i = 0; i < peers.size(); ++i) {
    sends.push_back({peers[i], std::as_writable_bytes(std::span(&ours[i], 1))});
    receives.push_back({peers[i], std::as_writable_bytes(std::span(&theirs[i], 1))});
  }
  ranks.exchange(sends, receives);
  return theirs;
}

}  // namespace

template <class Real>
HaloExchange<Real>::HaloExchange(const EngineSettings& settings)
    : ranks_(settings.ranks),
      outbox_(Memory::device, settings.halo.values_sent),
      inboxes_(Memory::device, ranks_.size() > 1 ? 2 * settings.halo.values_received : 0) {
  const Way way =
      !settings.stage_halos && ranks_.can_send_from_gpu() ? Way::through_mpi : Way::staged;
  for (const Link& link : settings.halo.links) {
    routes_.push_back({link, link.peer == ranks_.rank() ? Way::within_rank : way, {}, {}});
  }
  if (!settings.stage_halos) map_neighbours();
  if (std::ranges::count(routes_, Way::staged, &Route::way) > 0) {
    staged_out_ = Buffer<Real>(Memory::pinned, settings.halo.values_sent);
    staged_in_ = Buffer<Real>(Memory::pinned, settings.halo.values_received);
  }
}

template <class Real>
HaloExchange<Real>::~HaloExchange() {
  // Memory must outlive its mappings, and waiting here for a rank that has failed would hang. The
  // neighbours have surely let go by the end of the next run.
  static Buffer<Real> last_mapped;
  if (std::ranges::count(routes_, Way::mapped, &Route::way) > 0) last_mapped = std::move(inboxes_);
}

template <class Real>
void HaloExchange<Real>::map_neighbours() {
  std::vector<Route*> near;
  std::vector<int> peers;
  std::vector<Invitation> ours;
  for (Route& route : routes_) {
    if (route.way != Way::staged || std::ranges::count(ranks_.local_ranks(), route.link.peer) == 0)
      continue;
    near.push_back(&route);
    peers.push_back(route.link.peer);
    const std::int64_t offset = route.link.received.offset;
    Invitation& invitation = ours.emplace_back();
    invitation.offsets = {offset, offset + static_cast<std::int64_t>(inboxes_.size() / 2)};
    invitation.valid = cudaIpcGetMemHandle(&invitation.inboxes, inboxes_.data()) == cudaSuccess;
  }
  const std::vector<Invitation> theirs = swap_with(ranks_, peers, ours);

  // Mapping fails where a scheduler hides the peer's card, or the two cannot reach each other.
  std::vector<int> mapped(near.size());
  for (std::size_t i = 0; i < near.size(); ++i) {
    void* start = nullptr;
    if (!theirs[i].valid || cudaIpcOpenMemHandle(&start, theirs[i].inboxes,
                                                 cudaIpcMemLazyEnablePeerAccess) != cudaSuccess) {
      continue;
    }
    mapped[i] = 1;
    near[i]->mapping.reset(start, cudaIpcCloseMemHandle);
    for (const int turn : {0, 1})
      near[i]->destination[turn] = static_cast<Real*>(start) + theirs[i].offsets[turn];
  }
  cudaGetLastError();
  const std::vector<int> mapped_back = swap_with(ranks_, peers, mapped);
  for (std::size_t i = 0; i < near.size(); ++i) {
    if (mapped[i] == 1 && mapped_back[i] == 1) near[i]->way = Way::mapped;
  }
}

template <class Real>
Real* HaloExchange<Real>::trade(const cuda::Stream& stream) {
  // With no other rank, what comes in lies just as it went out.
  if (ranks_.size() == 1) return outbox();
  turn_ = 1 - turn_;
  Real* inbox = inboxes_.data() + turn_ * (inboxes_.size() / 2);
  std::vector<Message> sends;
  std::vector<Message> receives;
  for (const Route& route : routes_) {
    const auto& [peer, sent, received] = route.link;
    const std::span<std::byte> ours = sent.bytes_in(outbox());
    switch (route.way) {
      case Way::within_rank:
        stream.copy(inbox + received.offset, ours.data(), ours.size());
        break;
      case Way::through_mpi:
        sends.push_back({peer, ours});
        receives.push_back({peer, received.bytes_in(inbox)});
        break;
      case Way::mapped:
        stream.copy(route.destination[turn_], ours.data(), ours.size());
        sends.push_back({peer, {}});
        receives.push_back({peer, {}});
        break;
      case Way::staged:
        stream.copy(staged_out_.data() + sent.offset, ours.data(), ours.size());
        sends.push_back({peer, sent.bytes_in(staged_out_.data())});
        receives.push_back({peer, received.bytes_in(staged_in_.data())});
        break;
    }
  }
  stream.wait();
  ranks_.exchange(sends, receives);
  for (const Route& route : routes_) {
    if (route.way != Way::staged) continue;
    const std::span<std::byte> theirs = route.link.received.bytes_in(staged_in_.data());
    stream.copy(inbox + route.link.received.offset, theirs.data(), theirs.size());
  }
  return inbox;
}

template class HaloExchange<float>;
template class HaloExchange<double>;

}  // namespace maxton::fdtd::gpu
