#include "solver/core/buffer.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <cstring>
#include <new>

namespace maxton::detail {
namespace {

constexpr std::size_t kCacheLine = 64;
constexpr std::size_t kHugePage = std::size_t{2} << 20;

Allocation allocate_on_host(std::size_t bytes) {
  const bool large = bytes >= kHugePage;
  const std::size_t block = large ? kHugePage : kCacheLine;
  const std::size_t blocks = (bytes + block - 1) / block;
  auto* start = static_cast<char*>(std::aligned_alloc(block, blocks * block));
  if (start == nullptr) throw std::bad_alloc();
  // Stencils stride across many pages at once.
  if (large) madvise(start, blocks * block, MADV_HUGEPAGE);
  // Dealing the first touch round the threads spreads the pages over their memory nodes.
#pragma omp parallel for schedule(static, 1) if (large)
  for (std::size_t i = 0; i < blocks; ++i) std::memset(start + i * block, 0, block);
  return {start, std::free};
}

}  // namespace

Allocation allocate(Memory memory, std::size_t bytes) {
  if (bytes == 0) return {nullptr, nullptr};
  return memory == Memory::host ? allocate_on_host(bytes) : allocate_with_cuda(memory, bytes);
}

}  // namespace maxton::detail
