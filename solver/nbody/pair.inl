// The gravity of one pair, for scalars, SIMD vectors and CUDA threads alike.
//
// There is no include guard: each back end includes this inside its own namespace, after pair.hpp.
// It supplies a `Math` type with:
//   Number, Real          what is computed on, and the type of one lane of it
//   splat(value)          a constant as a Number
//   estimate_rsqrt(s)     1/sqrt(s), good to kEstimateBits bits

/// Sums the binomial series of (1 - error)^(-3/2), from term kTerm to term kLast.
template <class Math, int kLast, int kTerm = 0, class Number>
MAXTON_INLINE Number correction(Number error, double coefficient = 1) {
  if constexpr (kTerm == kLast) {
    return Math::splat(coefficient);
  } else {
    const double next = coefficient * (kTerm + 1.5) / (kTerm + 1);
    return MulAdd(correction<Math, kLast, kTerm + 1>(error, next), error, Math::splat(coefficient));
  }
}

/// s^(-3/2) to rounding. Correcting the cube directly is cheaper than Newton steps on the root.
template <class Math, class Number>
MAXTON_INLINE Number inverse_cube_of_root(Number s) {
  constexpr int kWantedBits = sizeof(typename Math::Real) == sizeof(float) ? 22 : 52;
  constexpr int kCorrections = (kWantedBits - 1) / (Math::kEstimateBits - 1);
  const Number estimate = Math::estimate_rsqrt(s);
  const Number square = estimate * estimate;
  if constexpr (kCorrections == 0) {
    return square * estimate;
  } else {
    return square * estimate * correction<Math, kCorrections>(NegMulAdd(s, square, Math::splat(1)));
  }
}

template <class Number>
MAXTON_INLINE Number softened_square(const Point<Number>& apart, Number softening_squared) {
  return MulAdd(apart.x, apart.x,
                MulAdd(apart.y, apart.y, MulAdd(apart.z, apart.z, softening_squared)));
}

/// Adds the softened attraction of two bodies to both. `other` holds the visitor's mass and its
/// place as seen from the home body. `select` returns its argument, or zero to leave the pair out.
/// With Masses::comparable, the sums come out multiplied by their own body's mass.
template <class Math, Masses kMasses, bool kWithDepth, class Number, class Select>
MAXTON_INLINE void attract(Number home_mass, const Point<Number>& other, Number softening_squared,
                           const Select& select, Pull<Number>& home, Pull<Number>& visitor) {
  const Number distance_squared = softened_square(other, softening_squared);
  const Number inverse_cube = select(inverse_cube_of_root<Math>(distance_squared));
  Number on_home = inverse_cube;
  Number on_visitor = inverse_cube;
  if constexpr (kMasses == Masses::any) {
    on_home = inverse_cube * other.mass;
    on_visitor = inverse_cube * home_mass;
  } else if constexpr (kMasses == Masses::comparable) {
    on_home = on_visitor = inverse_cube * other.mass * home_mass;
  }
  home.x = MulAdd(on_home, other.x, home.x);
  home.y = MulAdd(on_home, other.y, home.y);
  home.z = MulAdd(on_home, other.z, home.z);
  visitor.x = NegMulAdd(on_visitor, other.x, visitor.x);
  visitor.y = NegMulAdd(on_visitor, other.y, visitor.y);
  visitor.z = NegMulAdd(on_visitor, other.z, visitor.z);
  if constexpr (kWithDepth) home.depth = MulAdd(on_home, distance_squared, home.depth);
}

struct EveryPair {
  template <class Number>
  MAXTON_INLINE Number operator()(Number value) const {
    return value;
  }
};
