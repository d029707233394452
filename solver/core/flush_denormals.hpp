#pragma once

#ifdef __SSE2__
#include <pmmintrin.h>
#endif

namespace maxton {

/// While it lives, this thread treats denormal numbers as zero. A pulse's tails are full of them,
/// and x86 processors take them very slowly.
class FlushDenormals {
#ifdef __SSE2__
 public:
  FlushDenormals() { _mm_setcsr(saved_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON); }
  ~FlushDenormals() { _mm_setcsr(saved_); }
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;

 private:
  unsigned saved_ = _mm_getcsr();
#endif
};

}  // namespace maxton
