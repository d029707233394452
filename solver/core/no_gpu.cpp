// Takes the place of cuda/gpu.cpp in a build without CUDA.

#include <stdexcept>

#include "solver/core/buffer.hpp"
#include "solver/core/device.hpp"

namespace maxton {

const std::optional<Gpu>& find_gpu() {
  static const std::optional<Gpu> none;
  return none;
}

void assign_gpu(const Ranks& /*ranks*/) {}

std::string why_no_gpu() { return "this program was built without CUDA"; }

detail::Allocation detail::allocate_with_cuda(Memory /*memory*/, std::size_t /*bytes*/) {
  throw std::logic_error(why_no_gpu());
}

void detail::copy_to_gpu(void* /*to*/, const void* /*from*/, std::size_t /*bytes*/) {
  throw std::logic_error(why_no_gpu());
}

}  // namespace maxton
