#pragma once

#include <cstdint>

#include "solver/core/arithmetic.hpp"
#include "solver/core/buffer.hpp"
#include "solver/core/index_box.hpp"

namespace maxton {

/// A flat, pitched 3D array with several components, in host or device memory. x runs fastest,
/// then the component, so that all that belongs to a row of cells lies together.
template <class T>
struct View3D {
  T* data = nullptr;
  IndexBox box{};
  int components = 0;
  std::int64_t pitch = 0;
  std::int64_t row_pitch = 0;
  std::int64_t plane_pitch = 0;

  [[nodiscard]] MAXTON_INLINE std::int64_t stride(int axis) const {
    return axis == 0 ? 1 : axis == 1 ? row_pitch : plane_pitch;
  }
  [[nodiscard]] MAXTON_INLINE T* plane(int z) const {
    return data + (z - box[2].begin) * plane_pitch;
  }
  [[nodiscard]] MAXTON_INLINE std::int64_t offset_in_plane(int x, int y) const {
    return (y - box[1].begin) * row_pitch + (x - box[0].begin);
  }
  [[nodiscard]] MAXTON_INLINE std::int64_t offset_of(const Index3& at, int component) const {
    return (at[2] - box[2].begin) * plane_pitch + offset_in_plane(at[0], at[1]) + component * pitch;
  }
  [[nodiscard]] MAXTON_INLINE T& operator()(const Index3& at, int component = 0) const {
    return data[offset_of(at, component)];
  }
};

template <class T>
class Array3D {
 public:
  Array3D() = default;
  /// Rows are padded to a multiple of `alignment` values.
  Array3D(Memory memory, const IndexBox& box, int components, int alignment)
      : view_(layout(box, components, alignment)), values_(memory, size_of(view_)) {
    view_.data = values_.data();
  }

  static std::size_t bytes_for(const IndexBox& box, int components, int alignment) {
    return sizeof(T) * size_of(layout(box, components, alignment));
  }

  [[nodiscard]] const View3D<T>& view() const { return view_; }

  /// The view of such an array, without its data.
  static View3D<T> layout(const IndexBox& box, int components, int alignment) {
    const std::int64_t pitch = round_up(box[0].size(), alignment);
    return {
        nullptr, box, components, pitch, pitch * components, pitch * components * box[1].size()};
  }

 private:
  static std::size_t size_of(const View3D<T>& view) {
    return view.plane_pitch * view.box[2].size();
  }

  View3D<T> view_;
  Buffer<T> values_;
};

}  // namespace maxton
