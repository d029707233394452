// One time step of one row of cells, a vector at a time. Part of kernels.cpp, which compiles it for
// each instruction set.

template <class Real>
constexpr int kValuesPerLine = 64 / sizeof(Real);

/// A vector never straddles a cache line, and so never a brick.
template <class Real>
using Tag = hn::CappedTag<Real, kValuesPerLine<Real>>;

/// Spreads the fetching of `Rows::upcoming` over the work on the rows.
template <class Real>
class Prefetcher {
 public:
  explicit Prefetcher(const Rows<Real>& rows)
      : next_(rows.upcoming.data()), end_(next_ + rows.upcoming.size()) {}

  HWY_INLINE void fetch_some() {
    for (int line = 0; line < 2 && next_ < end_; ++line, next_ += kValuesPerLine<Real>) {
      __builtin_prefetch(next_, 0, 2);
    }
  }

 private:
  const Real* next_;
  const Real* end_;
};

/// H needs old values of E ahead of it, and E new values of H behind it, so one forward pass can
/// update both in place.
template <class Real, bool kAbsorbsY, bool kAbsorbsZ, bool kHasFaceGains>
class RowStepper {
 public:
  HWY_INLINE RowStepper(const Rows<Real>& rows, int y)
      : rows_(rows),
        lattice_(rows.lattice),
        y_(y),
        pitch_(rows.state.fields.pitch),
        row_pitch_(rows.state.fields.row_pitch),
        plane_pitch_(rows.state.fields.plane_pitch) {}

  HWY_INLINE void run(Prefetcher<Real>& prefetcher) {
    const int z = rows_.z;
    const Range gap = lattice_.slabs[0].gap;
    const Index3 first_brick = brick_of({0, y_, z});
    media_ = lattice_.media.table + lattice_.media.place_of(first_brick);
    if (kHasFaceGains) faces_ = lattice_.faces.table + lattice_.faces.place_of(first_brick);
    sites_ = lattice_.sites.table + lattice_.sites.place_of(first_brick);
    row_in_brick_ = offset_in_brick({0, y_, z});
    fields_ = row_of(rows_.state.fields, y_, z);
    memory_[0] = row_of(rows_.state.memory[0], y_, z);
    if (kAbsorbsY) memory_[1] = row_of(rows_.state.memory[1], lattice_.slabs[1].packed(y_), z);
    if (kAbsorbsZ) memory_[2] = row_of(rows_.state.memory[2], y_, lattice_.slabs[2].packed(z));
    across_e_ = {hn::Set(kTag, lattice_.of_e[1].scale[y_]),
                 hn::Set(kTag, lattice_.of_e[2].scale[z])};
    across_h_ = {hn::Set(kTag, lattice_.of_h[1].scale[y_]),
                 hn::Set(kTag, lattice_.of_h[2].scale[z])};

    alignas(64) std::array<hwy::MakeSigned<Real>, kLanes> order;
    for (int lane = 0; lane < kLanes; ++lane) order[lane] = (lane + kLanes - 1) % kLanes;
    rotation_ = hn::SetTableIndices(kTag, order.data());
    rotated_hy_ = rotated_hz_ = hn::Zero(kTag);

    const Range row = rows_.x;
    for (x_ = row.begin; x_ < gap.begin; x_ += kLanes) step<true>();
    for (; x_ < gap.end; x_ += kLanes) {
      prefetcher.fetch_some();
      step<false>();
    }
    memory_[0] -= gap.size();
    for (; x_ < row.end; x_ += kLanes) step<true>();
  }

 private:
  using V = hn::Vec<Tag<Real>>;
  static constexpr Tag<Real> kTag{};
  static constexpr int kLanes = hn::MaxLanes(kTag);
  enum Component : std::uint8_t { kEx, kEy, kEz, kHx, kHy, kHz };

  template <bool kAbsorbsX>
  HWY_INLINE void step() {
    const V ex = load(kEx);
    const V ey = load(kEy);
    const V ez = load(kEz);
    V hx =
        next_h(0, d_dy<kEz>(load(kEz, row_pitch_) - ez), d_dz<kEy>(load(kEy, plane_pitch_) - ey));
    V hy =
        next_h(1, d_dz<kEx>(load(kEx, plane_pitch_) - ex), d_dx<kEz, kAbsorbsX>(load(kEz, 1) - ez));
    V hz =
        next_h(2, d_dx<kEy, kAbsorbsX>(load(kEy, 1) - ey), d_dy<kEx>(load(kEx, row_pitch_) - ex));
    const int sites = sites_[brick_of({x_, 0, 0})[0]];
    store(kHx, hx, hy, hz);
    if (HWY_UNLIKELY(sites != 0) && visit_sites(sites, kHx)) {
      hx = load(kHx), hy = load(kHy), hz = load(kHz);
    }

    const Real* medium = brick_here(lattice_.media, media_);
    const auto next_e = [&](int axis, V e, Slope<V> plus, Slope<V> minus) HWY_ATTR {
      return ampere<V>(e, hn::Load(kTag, medium + keep_at(axis)),
                       hn::Load(kTag, medium + gain_at(axis)), plus, minus);
    };
    store(kEx,
          next_e(0, ex, d_dy<kHz>(hz - load(kHz, -row_pitch_)),
                 d_dz<kHy>(hy - load(kHy, -plane_pitch_))),
          next_e(1, ey, d_dz<kHx>(hx - load(kHx, -plane_pitch_)),
                 d_dx<kHz, kAbsorbsX>(hz - behind(hz, rotated_hz_))),
          next_e(2, ez, d_dx<kHy, kAbsorbsX>(hy - behind(hy, rotated_hy_)),
                 d_dy<kHx>(hx - load(kHx, -row_pitch_))));
    if (HWY_UNLIKELY(sites != 0)) visit_sites(sites, kEx);
  }

  /// Points at x = 0.
  static HWY_INLINE Real* row_of(const View3D<Real>& array, int y, int z) {
    return array.plane(z) + array.offset_in_plane(0, y);
  }

  [[nodiscard]] HWY_INLINE V load(int component, std::int64_t shift = 0) const {
    return hn::LoadU(kTag, fields_ + x_ + component * pitch_ + shift);
  }

  HWY_INLINE void store(int field, V x, V y, V z) const {
    hn::Store(x, kTag, fields_ + x_ + field * pitch_);
    hn::Store(y, kTag, fields_ + x_ + (field + 1) * pitch_);
    hn::Store(z, kTag, fields_ + x_ + (field + 2) * pitch_);
  }

  /// The values one cell back along x. Loading them would wait for the stores just made.
  HWY_INLINE V behind(V values, V& rotated_before) const {
    const V rotated = hn::TableLookupLanes(values, rotation_);
    const V shifted = hn::IfThenElse(hn::FirstN(kTag, 1), rotated_before, rotated);
    rotated_before = rotated;
    return shifted;
  }

  [[nodiscard]] HWY_INLINE const Real* brick_here(const BrickView<Real>& bricks,
                                                  const std::int32_t* entries) const {
    const int entry = entries[brick_of({x_, 0, 0})[0]];
    // Any row of a shared brick will do, and the first stays in the cache.
    const int row = entry < bricks.shared_entries ? 0 : row_in_brick_;
    return bricks.values_of(entry) + row + offset_in_brick({x_, 0, 0});
  }

  [[nodiscard]] HWY_INLINE V next_h(int axis, Slope<V> plus, Slope<V> minus) const {
    const V h = load(kHx + axis);
    if (!kHasFaceGains) return faraday<V>(h, plus, minus);
    return faraday<V>(h, hn::Load(kTag, brick_here(lattice_.faces, faces_) + gain_at(axis)), plus,
                      minus);
  }

  /// Returns whether this vector has any.
  HWY_INLINE bool visit_sites(int entry, int field) const {
    const std::int64_t row = std::int64_t{entry} * kValuesPerBrick + row_in_brick_;
    const int first = offset_in_brick({x_, 0, 0});
    bool any = false;
    for (int c = field; c < field + 3; ++c) {
      const Site* sites = lattice_.sites.pool + row + c * kBrickWidth + first;
      unsigned lanes = lattice_.site_marks[row / kBrickWidth + c] >> first & ((1U << kLanes) - 1);
      for (; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        rows_.signals.visit(sites[lane], fields_[x_ + c * pitch_ + lane]);
        any = true;
      }
    }
    return any;
  }

  HWY_INLINE V absorbed(V difference, int component, int axis, V decay, V gain) const {
    Real* place = memory_[axis] + x_ + memory_of(component, axis) * rows_.state.memory[axis].pitch;
    V memory = hn::Load(kTag, place);
    difference = absorb(difference, memory, decay, gain);
    hn::Store(memory, kTag, place);
    return difference;
  }

  template <int kComponent, bool kAbsorbs>
  [[nodiscard]] HWY_INLINE Slope<V> d_dx(V difference) const {
    const Derivative<Real>& along = lattice_.derivative(kComponent, 0);
    if constexpr (kAbsorbs) {
      difference = absorbed(difference, kComponent, 0, hn::Load(kTag, along.decay + x_),
                            hn::Load(kTag, along.gain + x_));
    }
    return {difference, hn::Load(kTag, along.scale + x_)};
  }

  template <int kComponent, int kAxis, bool kAbsorbs>
  [[nodiscard]] HWY_INLINE Slope<V> across(V difference, int index) const {
    if constexpr (kAbsorbs) {
      const Derivative<Real>& along = lattice_.derivative(kComponent, kAxis);
      difference = absorbed(difference, kComponent, kAxis, hn::Set(kTag, along.decay[index]),
                            hn::Set(kTag, along.gain[index]));
    }
    const Scales& scales = kComponent < kMagnetic ? across_e_ : across_h_;
    return {difference, kAxis == 1 ? scales.y : scales.z};
  }

  template <int kComponent>
  [[nodiscard]] HWY_INLINE Slope<V> d_dy(V difference) const {
    return across<kComponent, 1, kAbsorbsY>(difference, y_);
  }

  template <int kComponent>
  [[nodiscard]] HWY_INLINE Slope<V> d_dz(V difference) const {
    return across<kComponent, 2, kAbsorbsZ>(difference, rows_.z);
  }

  struct Scales {
    V y;
    V z;
  };

  const Rows<Real>& rows_;
  const Lattice<Real>& lattice_;
  int x_ = 0;
  int y_;
  std::int64_t pitch_;
  std::int64_t row_pitch_;
  std::int64_t plane_pitch_;
  Real* fields_ = nullptr;
  std::array<Real*, 3> memory_{};
  const std::int32_t* media_ = nullptr;
  const std::int32_t* faces_ = nullptr;
  const std::int32_t* sites_ = nullptr;
  int row_in_brick_ = 0;
  Scales across_e_;
  Scales across_h_;
  decltype(hn::SetTableIndices(kTag, static_cast<const hwy::MakeSigned<Real>*>(nullptr))) rotation_;
  V rotated_hy_;
  V rotated_hz_;
};
