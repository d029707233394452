#include "solver/nbody/cpu/pair_kernels.hpp"

#include <algorithm>
#include <array>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/nbody/cpu/pair_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace maxton::nbody::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#include "solver/nbody/cpu/math.inl"
#include "solver/nbody/pair.inl"

/// Home bodies that share each load and store of the visitors.
constexpr int kRows = 4;

/// A tile's bodies and their sums, one array for each quantity.
template <class Real>
struct Tile {
  // The extra cache line keeps the arrays from falling on the same cache sets.
  struct alignas(64) Values : std::array<Real, kLargestTile + 64 / sizeof(Real)> {};

  Point<Values> points;
  Pull<Values> pulls;
  int first_slot;
  int size;

  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only `size` values are used
  Tile(const Meeting& meeting, int tile, const Point<double>& origin)
      : first_slot(tile * meeting.tiling.tile_size) {
    constexpr int kWhole = std::max<int>(kRows, Vectors<Real>::kLanes);
    const int bodies = std::min(meeting.tiling.tile_size, meeting.tiling.bodies - first_slot);
    size = (bodies + kWhole - 1) / kWhole * kWhole;
    for (int i = 0; i < bodies; ++i)
      set(i, offset_from<Real>(origin, meeting.points[first_slot + i]));
    for (int i = bodies; i < size; ++i) {
      set(i, offset_from<Real>(origin, meeting.tiling.point(meeting.points, tile, i)));
    }
    for (Values* sums : {&pulls.x, &pulls.y, &pulls.z, &pulls.depth}) {
      std::fill_n(sums->data(), size, Real{0});
    }
  }

  void set(int i, const Point<Real>& point) {
    points.x[i] = point.x;
    points.y[i] = point.y;
    points.z[i] = point.z;
    points.mass[i] = point.mass;
  }

  [[nodiscard]] Point<Real> point(int i) const {
    return {points.x[i], points.y[i], points.z[i], points.mass[i]};
  }

  void add_to(Pull<double>* sums) const {
    for (int i = 0; i < size; ++i) {
      sums[first_slot + i].add({pulls.x[i], pulls.y[i], pulls.z[i], pulls.depth[i]});
    }
  }
};

/// Meets kRows home bodies with the visitors, a vector at a time. Within one tile, a body meets
/// only those after it.
template <bool kSameTile, Masses kMasses, bool kWithDepth, class Real>
HWY_INLINE void meet_rows(Tile<Real>& home, int first, Tile<Real>& visitors,
                          Real softening_squared) {
  using Math = Vectors<Real>;
  using Vector = typename Math::Number;
  const typename Math::Tag tag;
  const Vector zero = hn::Zero(tag);
  std::array<Pull<Vector>, kRows> sums;
  sums.fill({zero, zero, zero, zero});

  const int size = visitors.size;
  for (int j = kSameTile ? first / Math::kLanes * Math::kLanes : 0; j < size; j += Math::kLanes) {
    const Point<Vector> visitor{
        hn::Load(tag, &visitors.points.x[j]), hn::Load(tag, &visitors.points.y[j]),
        hn::Load(tag, &visitors.points.z[j]), hn::Load(tag, &visitors.points.mass[j])};
    Pull<Vector> pull{hn::Load(tag, &visitors.pulls.x[j]), hn::Load(tag, &visitors.pulls.y[j]),
                      hn::Load(tag, &visitors.pulls.z[j]), zero};
#pragma GCC unroll 4
    for (int row = 0; row < kRows; ++row) {
      const Point<Real> body = home.point(first + row);
      const Point<Vector> other{visitor.x - hn::Set(tag, body.x), visitor.y - hn::Set(tag, body.y),
                                visitor.z - hn::Set(tag, body.z), visitor.mass};
      const auto select = [&](Vector value) HWY_ATTR {
        if constexpr (!kSameTile) return value;
        const auto is_later = hn::Iota(tag, static_cast<Real>(j - first - row)) > zero;
        return hn::IfThenElseZero(is_later, value);
      };
      attract<Math, kMasses, kWithDepth>(hn::Set(tag, body.mass), other,
                                         hn::Set(tag, softening_squared), select, sums[row], pull);
    }
    hn::Store(pull.x, tag, &visitors.pulls.x[j]);
    hn::Store(pull.y, tag, &visitors.pulls.y[j]);
    hn::Store(pull.z, tag, &visitors.pulls.z[j]);
  }

#pragma GCC unroll 4
  for (int row = 0; row < kRows; ++row) {
    home.pulls.x[first + row] = Math::sum(sums[row].x);
    home.pulls.y[first + row] = Math::sum(sums[row].y);
    home.pulls.z[first + row] = Math::sum(sums[row].z);
    if constexpr (kWithDepth) home.pulls.depth[first + row] = Math::sum(sums[row].depth);
  }
}

template <bool kSameTile, Masses kMasses, class Real>
HWY_NOINLINE void meet_all_rows(Tile<Real>& home, Tile<Real>& visitors,
                                const PairOptions& options) {
  const Real softening_squared = options.floored_softening_squared<Real>();
  for (int first = 0; first < home.size; first += kRows) {
    if (options.with_depth) {
      meet_rows<kSameTile, kMasses, true>(home, first, visitors, softening_squared);
    } else {
      meet_rows<kSameTile, kMasses, false>(home, first, visitors, softening_squared);
    }
  }
}

template <class Real>
void meet(const Meeting& meeting, Tile<Real>& home, Tile<Real>& visitors,
          const PairOptions& options) {
  const Tiling& tiling = meeting.tiling;
  if (meeting.home == meeting.visitor) {
    meet_all_rows<true, Masses::any>(home, visitors, options);
  } else if (options.masses == Masses::unit && tiling.is_full(meeting.home) &&
             tiling.is_full(meeting.visitor)) {
    meet_all_rows<false, Masses::unit>(home, visitors, options);
  } else {
    meet_all_rows<false, Masses::any>(home, visitors, options);
  }
  home.add_to(meeting.home_sums);
  visitors.add_to(meeting.visitor_sums);
}

bool are_too_near(const Tile<float>& home, const Tile<float>& visitors, float softening_squared) {
  Box box;
  for (int i = 0; i < home.size; ++i) box.include(home.point(i));
  int near = 0;
  for (int i = 0; i < visitors.size; ++i) {
    near += static_cast<int>(box.is_too_near(visitors.point(i), softening_squared));
  }
  return near > 0;
}

void meet_tiles(const Meeting& meeting, const PairOptions& options, Precision precision) {
  if (precision == Precision::float32) {
    const Point<double> origin = meeting.tiling.origin(meeting.points, meeting.home);
    Tile<float> home(meeting, meeting.home, origin);
    Tile<float> visitors(meeting, meeting.visitor, origin);
    if (!are_too_near(home, visitors, options.floored_softening_squared<float>())) {
      meet(meeting, home, visitors, options);
      return;
    }
  }
  Tile<double> home(meeting, meeting.home, {});
  Tile<double> visitors(meeting, meeting.visitor, {});
  meet(meeting, home, visitors, options);
}

void meet_few(std::span<const Point<double>> points, double softening_squared,
              std::span<Pull<double>> pulls) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    Pull<double> sum{};
    for (std::size_t j = 0; j < i; ++j) {
      attract<Scalars, Masses::any, true>(points[i].mass, offset_from<double>(points[i], points[j]),
                                          softening_squared, EveryPair{}, sum, pulls[j]);
    }
    pulls[i] = sum;
  }
}

}  // namespace
}  // namespace maxton::nbody::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maxton::nbody::cpu {

HWY_EXPORT(meet_tiles);
HWY_EXPORT(meet_few);

void meet_tiles(const Meeting& meeting, const PairOptions& options, Precision precision) {
  HWY_DYNAMIC_DISPATCH(meet_tiles)(meeting, options, precision);
}

void meet_few(std::span<const Point<double>> points, double softening_squared,
              std::span<Pull<double>> pulls) {
  HWY_DYNAMIC_DISPATCH(meet_few)(points, softening_squared, pulls);
}

}  // namespace maxton::nbody::cpu
#endif
