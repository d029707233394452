#include "solver/nbody/rank_sum.hpp"

#include <algorithm>
#include <functional>

#include "solver/nbody/share.hpp"

namespace maxton::nbody {

// Each rank adds up one slice and hands it round, so the traffic does not grow with their number.
void RankSum::operator()(std::span<double> values) {
  const auto slice_of = [&](int rank) {
    const auto [first, end] = Share{rank, ranks_.size()}.of(std::ssize(values));
    return values.subspan(first, end - first);
  };
  const std::span own = slice_of(ranks_.rank());
  terms_.resize(own.size() * ranks_.size());
  const auto terms_of = [&](int rank) {
    return std::span(terms_).subspan(rank * own.size(), own.size());
  };
  const auto one_for_each_peer = [this](const auto& part_for) {
    std::vector<Message> messages;
    for (int offset = 1; offset < ranks_.size(); ++offset) {
      const int peer = (ranks_.rank() + offset) % ranks_.size();
      messages.push_back({peer, std::as_writable_bytes(part_for(peer))});
    }
    return messages;
  };

  ranks_.exchange(one_for_each_peer(slice_of), one_for_each_peer(terms_of));
  std::ranges::copy(own, terms_of(ranks_.rank()).begin());
  std::ranges::copy(terms_of(0), own.begin());
  for (int rank = 1; rank < ranks_.size(); ++rank) {
    std::ranges::transform(own, terms_of(rank), own.begin(), std::plus{});
  }
  ranks_.exchange(one_for_each_peer([own](int) { return own; }), one_for_each_peer(slice_of));
}

}  // namespace maxton::nbody
