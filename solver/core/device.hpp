#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "solver/core/ranks.hpp"

namespace maxton {

enum class Device : std::uint8_t { cpu, cuda };
enum class Precision : std::uint8_t { float32, float64 };

constexpr std::string_view name_of(Device device) { return device == Device::cpu ? "cpu" : "cuda"; }

#ifdef MAXTON_CUDA
inline constexpr bool kBuiltWithCuda = true;
#else
inline constexpr bool kBuiltWithCuda = false;
#endif

struct Gpu {
  std::string name;
  std::size_t free_bytes = 0;
  std::size_t shared_bytes_per_block = 0;
  int multiprocessors = 0;
  double clock_hertz = 0;
  double bytes_per_second = 0;
  /// How many times slower double arithmetic is than single.
  int double_slowdown = 0;
};

/// The GPU that this process uses, as it was at the first call. Nothing if the build has no CUDA,
/// or the machine no driver or no card.
const std::optional<Gpu>& find_gpu();

/// Makes find_gpu() take this rank's card among those that are visible, going round if there are
/// more ranks than cards. Collective, and must come first. Ranks that share a card each count on a
/// share of it.
void assign_gpu(const Ranks& ranks);

/// For estimates made where there is no GPU: the card at hand, or else an 80 GB data-centre card.
inline Gpu typical_gpu() {
  return find_gpu().value_or(Gpu{"a typical GPU", 80'000'000'000, 163 << 10, 108, 1.4e9, 2e12, 2});
}

/// Why find_gpu() finds nothing.
std::string why_no_gpu();

}  // namespace maxton
