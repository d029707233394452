#include "solver/fdtd/monitors/fourier/sampler.hpp"

namespace maxton::fdtd {

Sampler::Sampler(Device device, std::span<const std::int64_t> addresses) {
  if constexpr (kBuiltWithCuda) {
    if (device == Device::cuda) {
      loops_ = gpu::make_fourier_loops();
      if (!addresses.empty()) addresses_ = Buffer<std::int64_t>::on_gpu(addresses);
      return;
    }
  }
  loops_ = cpu::make_fourier_loops();
  addresses_ = Buffer<std::int64_t>(Memory::host, addresses.size());
  std::ranges::copy(addresses, addresses_.data());
}

}  // namespace maxton::fdtd
