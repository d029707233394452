#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace maxton {

/// Bytes on their way to or from another rank.
struct Message {
  int peer = 0;
  std::span<std::byte> bytes;
};

/// The processes that share one simulation. A member that talks to the others is collective: all
/// ranks call it, in the same order, from the main thread. A lone process never touches MPI.
class Ranks {
 public:
  /// A lone process.
  Ranks() = default;
  /// All that the launcher started. MPI must be initialised.
  static Ranks world();

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool is_first() const { return rank_ == 0; }
  /// The ranks on this machine, in order.
  [[nodiscard]] const std::vector<int>& local_ranks() const { return local_ranks_; }
  /// This rank's place among them.
  [[nodiscard]] int local_rank() const;

  /// Every rank's values, by rank. All give the same number of them.
  template <class T>
  [[nodiscard]] std::vector<T> gather(std::span<const T> mine) const {
    static_assert(std::is_trivially_copyable_v<T>);
    std::vector<T> all(mine.size() * size_);
    gather_bytes(std::as_bytes(mine), all.data());
    return all;
  }
  template <class T>
  [[nodiscard]] std::vector<T> gather_one(const T& mine) const {
    return gather(std::span<const T>(&mine, 1));
  }
  /// Replaces the values by their sums over the ranks.
  void sum(std::span<double> values) const;
  void sum(std::span<float> values) const;
  /// The text that rank `from` gives.
  [[nodiscard]] std::string broadcast(std::string text, int from = 0) const;
  void barrier() const;

  /// Sends and receives at once, and returns when all is done. Only the peers take part.
  void exchange(std::span<const Message> sends, std::span<const Message> receives) const;
  /// Whether messages may lie in device memory.
  [[nodiscard]] bool can_send_from_gpu() const;

 private:
  void gather_bytes(std::span<const std::byte> mine, void* all) const;

  int rank_ = 0;
  int size_ = 1;
  std::vector<int> local_ranks_ = {0};
};

}  // namespace maxton
