#include "solver/fdtd/stepping/cpu/kernels.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/fdtd/stepping/cpu/kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace maxton::fdtd::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#include "solver/fdtd/stepping/cell_physics.inl"
#include "solver/fdtd/stepping/cpu/row_stepper.inl"

template <class Real, bool kHasFaceGains>
void step_rows(const Rows<Real>& rows) {
  const auto& slabs = rows.lattice.slabs;
  const bool absorbs_z = slabs[2].contains(rows.z);
  Prefetcher<Real> prefetcher(rows);
  for (int y = rows.y.begin; y < rows.y.end; ++y) {
    if (slabs[1].contains(y)) {
      absorbs_z ? RowStepper<Real, true, true, kHasFaceGains>(rows, y).run(prefetcher)
                : RowStepper<Real, true, false, kHasFaceGains>(rows, y).run(prefetcher);
    } else {
      absorbs_z ? RowStepper<Real, false, true, kHasFaceGains>(rows, y).run(prefetcher)
                : RowStepper<Real, false, false, kHasFaceGains>(rows, y).run(prefetcher);
    }
  }
}

template <class Real>
void step_rows(const Rows<Real>& rows) {
  rows.lattice.faces.table != nullptr ? step_rows<Real, true>(rows) : step_rows<Real, false>(rows);
}

struct ItemLoop {
  template <class Job>
  void operator()(std::int64_t first, std::int64_t end, const Job& shared_job) const {
    const Job job = shared_job;
    for (std::int64_t item = first; item < end; ++item) job(item);
  }
};

template <class Real>
double sum_of_squares(const Real* values, int count) {
  const Tag<Real> tag;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  auto sums = hn::Zero(tag);
  int i = 0;
  for (; i + lanes <= count; i += lanes) {
    const auto value = hn::LoadU(tag, values + i);
    sums = hn::MulAdd(value, value, sums);
  }
  Real sum = hn::GetLane(hn::SumOfLanes(tag, sums));
  for (; i < count; ++i) sum += values[i] * values[i];
  return sum;
}

template <class Real>
Norms measure(const View3D<Real>& fields, const IndexBox& cells) {
  Norms norms;
  for (int z = cells[2].begin; z < cells[2].end; ++z) {
    for (int y = cells[1].begin; y < cells[1].end; ++y) {
      for (int c = 0; c < kComponents; ++c) {
        (c < kMagnetic ? norms.electric : norms.magnetic) +=
            sum_of_squares(&fields({cells[0].begin, y, z}, c), cells[0].size());
      }
    }
  }
  return norms;
}

template <class Real>
void sample(const SampleFrame<Real>& shared_job, const IndexBox& points) {
  const SampleFrame<Real> job = shared_job;
  for (int z = points[2].begin; z < points[2].end; ++z) {
    for (int y = points[1].begin; y < points[1].end; ++y) {
      for (int x = points[0].begin; x < points[0].end; ++x) job({x, y, z});
    }
  }
}

// Highway dispatches on plain functions.
void step_floats(const Rows<float>& rows) { step_rows<float>(rows); }
void step_doubles(const Rows<double>& rows) { step_rows<double>(rows); }
void finish_floats(const SparseView<float>& sparse, float* fields, float* record, Range rows) {
  finish_rows<kBrickWidth>(sparse, fields, record, rows, ItemLoop());
}
void finish_doubles(const SparseView<double>& sparse, double* fields, double* record, Range rows) {
  finish_rows<kBrickWidth>(sparse, fields, record, rows, ItemLoop());
}
Norms measure_floats(const View3D<float>& fields, const IndexBox& cells) {
  return measure<float>(fields, cells);
}
Norms measure_doubles(const View3D<double>& fields, const IndexBox& cells) {
  return measure<double>(fields, cells);
}
void sample_floats(const SampleFrame<float>& job, const IndexBox& points) {
  sample<float>(job, points);
}
void sample_doubles(const SampleFrame<double>& job, const IndexBox& points) {
  sample<double>(job, points);
}

}  // namespace maxton::fdtd::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maxton::fdtd::cpu {

HWY_EXPORT(step_floats);
HWY_EXPORT(step_doubles);
HWY_EXPORT(finish_floats);
HWY_EXPORT(finish_doubles);
HWY_EXPORT(measure_floats);
HWY_EXPORT(measure_doubles);
HWY_EXPORT(sample_floats);
HWY_EXPORT(sample_doubles);

void step_rows(const Rows<float>& rows) { HWY_DYNAMIC_DISPATCH(step_floats)(rows); }
void step_rows(const Rows<double>& rows) { HWY_DYNAMIC_DISPATCH(step_doubles)(rows); }

void finish(const SparseView<float>& sparse, float* fields, float* record, Range rows) {
  HWY_DYNAMIC_DISPATCH(finish_floats)(sparse, fields, record, rows);
}
void finish(const SparseView<double>& sparse, double* fields, double* record, Range rows) {
  HWY_DYNAMIC_DISPATCH(finish_doubles)(sparse, fields, record, rows);
}

Norms measure(const View3D<float>& fields, const IndexBox& cells) {
  return HWY_DYNAMIC_DISPATCH(measure_floats)(fields, cells);
}
Norms measure(const View3D<double>& fields, const IndexBox& cells) {
  return HWY_DYNAMIC_DISPATCH(measure_doubles)(fields, cells);
}

void sample(const SampleFrame<float>& job, const IndexBox& points) {
  HWY_DYNAMIC_DISPATCH(sample_floats)(job, points);
}
void sample(const SampleFrame<double>& job, const IndexBox& points) {
  HWY_DYNAMIC_DISPATCH(sample_doubles)(job, points);
}

}  // namespace maxton::fdtd::cpu
#endif
