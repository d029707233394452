// The CPU's number types for pair.inl. There is no include guard: this is included once for
// each instruction set, inside its namespace.

struct Scalars {
  using Real = double;
  using Number = double;
  static constexpr int kEstimateBits = std::numeric_limits<double>::digits;
  static HWY_INLINE double splat(double value) { return value; }
  static HWY_INLINE double estimate_rsqrt(double s) { return 1 / std::sqrt(s); }
};

template <class Lane>
struct VectorsOf {
  using Real = Lane;
  using Tag = hn::ScalableTag<Real>;
  using Number = hn::Vec<Tag>;
  static constexpr int kLanes = static_cast<int>(hn::MaxLanes(Tag()));
  static HWY_INLINE Number splat(double value) { return hn::Set(Tag(), static_cast<Real>(value)); }
  static HWY_INLINE Real sum(Number lanes) { return hn::GetLane(hn::SumOfLanes(Tag(), lanes)); }
};

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3

// Highway 1.0 does not wrap AVX-512's estimate for doubles.
HWY_INLINE auto estimate_rsqrt_of(VectorsOf<double>::Number s) {
  return VectorsOf<double>::Number{_mm512_rsqrt14_pd(s.raw)};
}
template <class Real>
constexpr int kRsqrtBits = 14;

#else

HWY_INLINE auto estimate_rsqrt_of(VectorsOf<double>::Number s) {
  return VectorsOf<double>::splat(1) / hn::Sqrt(s);
}
constexpr int kFloatRsqrtBits = HWY_TARGET == HWY_AVX2 ? 11 : 4;
template <class Real>
constexpr int kRsqrtBits = std::is_same_v<Real, float> ? kFloatRsqrtBits : Scalars::kEstimateBits;

#endif

HWY_INLINE auto estimate_rsqrt_of(VectorsOf<float>::Number s) {
  return hn::ApproximateReciprocalSqrt(s);
}

template <class Real>
struct Vectors : VectorsOf<Real> {
  static constexpr int kEstimateBits = kRsqrtBits<Real>;
  static HWY_INLINE auto estimate_rsqrt(typename VectorsOf<Real>::Number s) {
    return estimate_rsqrt_of(s);
  }
};
