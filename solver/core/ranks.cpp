#include "solver/core/ranks.hpp"

#include <mpi.h>

#if __has_include(<mpi-ext.h>)
#include <mpi-ext.h>
#endif

#include <algorithm>
#include <cstdint>

namespace maxton {
namespace {

/// MPI counts in ints, so long arrays go in parts.
template <class T, class Visit>
void in_parts(std::span<T> values, const Visit& visit) {
  constexpr std::size_t kLongest = (std::size_t{1} << 30) / sizeof(T);
  std::size_t done = 0;
  do {
    visit(values.data() + done, static_cast<int>(std::min(values.size() - done, kLongest)));
    done += kLongest;
  } while (done < values.size());
}

template <class Real>
void sum_in_place(std::span<Real> values, MPI_Datatype type) {
  in_parts(values, [&](Real* part, int count) {
    MPI_Allreduce(MPI_IN_PLACE, part, count, type, MPI_SUM, MPI_COMM_WORLD);
  });
}

}  // namespace

Ranks Ranks::world() {
  Ranks ranks;
  MPI_Comm_rank(MPI_COMM_WORLD, &ranks.rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks.size_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, ranks.rank_, MPI_INFO_NULL, &machine);
  int local_size = 0;
  MPI_Comm_size(machine, &local_size);
  ranks.local_ranks_.resize(local_size);
  MPI_Allgather(&ranks.rank_, 1, MPI_INT, ranks.local_ranks_.data(), 1, MPI_INT, machine);
  MPI_Comm_free(&machine);
  return ranks;
}

int Ranks::local_rank() const {
  return static_cast<int>(std::ranges::find(local_ranks_, rank_) - local_ranks_.begin());
}

void Ranks::gather_bytes(std::span<const std::byte> mine, void* all) const {
  if (size_ == 1) {
    std::ranges::copy(mine, static_cast<std::byte*>(all));
    return;
  }
  const int count = static_cast<int>(mine.size());
  MPI_Allgather(mine.data(), count, MPI_BYTE, all, count, MPI_BYTE, MPI_COMM_WORLD);
}

void Ranks::sum(std::span<double> values) const {
  if (size_ > 1) sum_in_place(values, MPI_DOUBLE);
}

void Ranks::sum(std::span<float> values) const {
  if (size_ > 1) sum_in_place(values, MPI_FLOAT);
}

std::string Ranks::broadcast(std::string text, int from) const {
  if (size_ == 1) return text;
  std::uint64_t length = text.size();
  MPI_Bcast(&length, 1, MPI_UINT64_T, from, MPI_COMM_WORLD);
  text.resize(length);
  in_parts(std::span(text),
           [&](char* part, int count) { MPI_Bcast(part, count, MPI_CHAR, from, MPI_COMM_WORLD); });
  return text;
}

void Ranks::barrier() const {
  if (size_ > 1) MPI_Barrier(MPI_COMM_WORLD);
}

void Ranks::exchange(std::span<const Message> sends, std::span<const Message> receives) const {
  std::vector<MPI_Request> requests;
  const auto post = [&](std::span<const Message> messages, const auto& start) {
    for (const Message& message : messages) {
      in_parts(message.bytes, [&](std::byte* part, int count) {
        start(part, count, MPI_BYTE, message.peer, 0, MPI_COMM_WORLD, &requests.emplace_back());
      });
    }
  };
  post(receives, MPI_Irecv);
  post(sends, MPI_Isend);
  if (requests.empty()) return;
  MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
}

bool Ranks::can_send_from_gpu() const {
#ifdef MPIX_CUDA_AWARE_SUPPORT
  return size_ > 1 && MPIX_Query_cuda_support() == 1;
#else
  return false;
#endif
}

}  // namespace maxton
