#include <algorithm>

#include "solver/fdtd/monitors/fourier/loops.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/fdtd/monitors/fourier/cpu_loops.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace maxton::fdtd::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Some rows of a run of values, a few vectors at a time, with their sums in registers.
template <int kRows>
HWY_INLINE void accumulate_rows(const Accumulate& job, int row, std::int64_t first) {
  using Tag = hn::ScalableTag<double>;
  constexpr Tag kTag;
  constexpr std::int64_t kLanes = hn::MaxLanes(kTag);
  // AVX-512 has twice the registers.
  constexpr int kVectors = kLanes == 8 ? 4 : 2;
  constexpr int kRowsAhead = 8;
  for (std::int64_t value = first; value < first + Accumulate::kValuesAtOnce;
       value += kVectors * kLanes) {
    const auto sum_at = [&](int r, int v) {
      return job.sums + (row + r) * job.pitch + value + v * kLanes;
    };
    hn::Vec<Tag> sums[kRows][kVectors];
    for (int r = 0; r < kRows; ++r) {
      for (int v = 0; v < kVectors; ++v) {
        sums[r][v] = hn::Load(kTag, sum_at(r, v));
        if (row + r + kRowsAhead < job.rows) hwy::Prefetch(sum_at(r + kRowsAhead, v));
      }
    }
    const double* samples = job.samples + value;
    const double* phases = job.phases + row;
    for (int s = 0; s < job.batch; ++s, samples += job.pitch, phases += job.rows) {
      for (int r = 0; r < kRows; ++r) {
        for (int v = 0; v < kVectors; ++v) {
          sums[r][v] = hn::MulAdd(hn::Set(kTag, phases[r]), hn::Load(kTag, samples + v * kLanes),
                                  sums[r][v]);
        }
      }
    }
    for (int r = 0; r < kRows; ++r) {
      for (int v = 0; v < kVectors; ++v) hn::Store(sums[r][v], kTag, sum_at(r, v));
    }
  }
}

void accumulate(const Accumulate& shared_job, std::int64_t first) {
  const Accumulate job = shared_job;
  int row = 0;
  for (; row + 4 <= job.rows; row += 4) accumulate_rows<4>(job, row, first);
  if (row < job.rows) accumulate_rows<2>(job, row, first);
}

}  // namespace maxton::fdtd::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maxton::fdtd::cpu {

HWY_EXPORT(accumulate);

namespace {

constexpr std::int64_t kWorthSharing = 1 << 13;

class CpuLoops final : public FourierLoops {
 public:
  void run(const Gather& job) const override {
#pragma omp parallel for schedule(static) if (job.count >= kWorthSharing)
    for (std::int64_t i = 0; i < job.count; ++i) job(i);
  }

  void run(const Accumulate& job) const override {
#pragma omp parallel for schedule(static) if (job.pitch * job.rows >= kWorthSharing)
    for (std::int64_t first = 0; first < job.pitch; first += Accumulate::kValuesAtOnce) {
      HWY_DYNAMIC_DISPATCH(accumulate)(job, first);
    }
  }

  void run(const RowCopy& job) const override {
#pragma omp parallel for schedule(static) if (job.width * job.rows >= kWorthSharing)
    for (std::int64_t row = 0; row < job.rows; ++row) {
      std::copy_n(job.from + row * job.from_pitch, job.width, job.to + row * job.to_pitch);
    }
  }
};

}  // namespace

std::unique_ptr<FourierLoops> make_fourier_loops() { return std::make_unique<CpuLoops>(); }

}  // namespace maxton::fdtd::cpu
#endif
