#pragma once

#include <cmath>
#include <concepts>

#ifdef __CUDACC__
#define MAXTON_INLINE __host__ __device__ __forceinline__
#else
#define MAXTON_INLINE inline __attribute__((always_inline))
#endif

namespace maxton {

// Highway's names on plain numbers, so that one formula serves a scalar, a SIMD vector and a CUDA
// thread.

template <std::floating_point Real>
MAXTON_INLINE Real MulAdd(Real a, Real b, Real addend) {
  return std::fma(a, b, addend);
}

template <std::floating_point Real>
MAXTON_INLINE Real NegMulAdd(Real a, Real b, Real addend) {
  return std::fma(-a, b, addend);
}

}  // namespace maxton
