// Maxwell's equations for one field value. V is a number, a SIMD vector or a GPU thread's patch of
// cells. There is no include guard: Highway compiles this once for each instruction set, inside
// that set's namespace.
//
// H is stored times the impedance of vacuum, so that it has E's units.

/// A derivative, times the distance that light travels in one step.
template <class V>
struct Slope {
  V difference;
  V scale;
};

/// A difference as the absorber's stretched coordinate sees it. `memory` is its running
/// convolution.
template <class V>
MAXTON_INLINE V absorb(V difference, V& memory, V decay, V gain) {
  memory = MulAdd(decay, memory, gain * difference);
  return difference + memory;
}

/// dH/dt = -curl E, where this component of the curl is `plus` - `minus`.
template <class V>
MAXTON_INLINE V faraday(V h, Slope<V> plus, Slope<V> minus) {
  return MulAdd(minus.scale, minus.difference, NegMulAdd(plus.scale, plus.difference, h));
}

/// The same through a face whose permeability, or whose open share, is 1 / `gain`.
template <class V>
MAXTON_INLINE V faraday(V h, V gain, Slope<V> plus, Slope<V> minus) {
  return faraday<V>(h, {plus.difference, gain * plus.scale},
                    {minus.difference, gain * minus.scale});
}

/// ε dE/dt + σ E = curl H. `keep` and `gain` stand for the medium.
template <class V>
MAXTON_INLINE V ampere(V e, V keep, V gain, Slope<V> plus, Slope<V> minus) {
  const V curl = NegMulAdd(minus.scale, minus.difference, plus.scale * plus.difference);
  return MulAdd(gain, curl, keep * e);
}
