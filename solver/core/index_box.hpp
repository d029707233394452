#pragma once

#include <algorithm>
#include <cstdint>

#include "solver/core/vec3.hpp"

namespace maxton {

// By value, unlike std::min and std::max, whose references push GPU registers out to memory.
constexpr int lesser(int a, int b) { return a < b ? a : b; }
constexpr int greater(int a, int b) { return a > b ? a : b; }

/// Rounds towards minus infinity, unlike `/`.
constexpr int floor_div(int value, int divisor) {
  return value / divisor - static_cast<int>(value % divisor < 0);
}
constexpr int ceil_div(int value, int divisor) { return -floor_div(-value, divisor); }
constexpr int round_down(int value, int multiple) { return floor_div(value, multiple) * multiple; }
constexpr int round_up(int value, int multiple) { return ceil_div(value, multiple) * multiple; }
constexpr int wrap(int index, int period) { return index - round_down(index, period); }

/// The indices from `begin` up to, but without, `end`.
struct Range {
  int begin = 0;
  int end = 0;

  [[nodiscard]] constexpr int size() const { return greater(end - begin, 0); }
  [[nodiscard]] constexpr bool empty() const { return end <= begin; }
  [[nodiscard]] constexpr bool contains(int index) const { return index >= begin && index < end; }
  [[nodiscard]] constexpr int clamp(int index) const {
    return greater(begin, lesser(index, end - 1));
  }
  [[nodiscard]] constexpr Range grown(int by) const { return {begin - by, end + by}; }
  [[nodiscard]] constexpr Range moved(int by) const { return {begin + by, end + by}; }
  [[nodiscard]] constexpr Range aligned(int multiple) const {
    return {round_down(begin, multiple), round_up(end, multiple)};
  }
  [[nodiscard]] constexpr Range operator&(Range other) const {
    return {greater(begin, other.begin), lesser(end, other.end)};
  }
};

using IndexBox = std::array<Range, 3>;

constexpr IndexBox box_at(const Index3& index) {
  return {{{index[0], index[0] + 1}, {index[1], index[1] + 1}, {index[2], index[2] + 1}}};
}

constexpr std::int64_t volume(const IndexBox& box) {
  return std::int64_t{box[0].size()} * box[1].size() * box[2].size();
}

constexpr bool contains(const IndexBox& box, const Index3& index) {
  return box[0].contains(index[0]) && box[1].contains(index[1]) && box[2].contains(index[2]);
}

constexpr IndexBox grown(const IndexBox& box, int by) {
  return {box[0].grown(by), box[1].grown(by), box[2].grown(by)};
}

constexpr IndexBox moved(const IndexBox& box, const Index3& by) {
  return {box[0].moved(by[0]), box[1].moved(by[1]), box[2].moved(by[2])};
}

constexpr IndexBox intersection(const IndexBox& a, const IndexBox& b) {
  return {a[0] & b[0], a[1] & b[1], a[2] & b[2]};
}

constexpr std::array<IndexBox, 2> halves(const IndexBox& box, int axis) {
  std::array<IndexBox, 2> parts = {box, box};
  parts[0][axis].end = parts[1][axis].begin = box[axis].begin + box[axis].size() / 2;
  return parts;
}

/// Cuts across the longest side.
constexpr std::array<IndexBox, 2> halves(const IndexBox& box) {
  return halves(box,
                static_cast<int>(std::ranges::max_element(box, {}, &Range::size) - box.begin()));
}

/// Visits every index of a box, x fastest.
template <class Visit>
constexpr void for_each_index(const IndexBox& box, const Visit& visit) {
  for (int z = box[2].begin; z < box[2].end; ++z) {
    for (int y = box[1].begin; y < box[1].end; ++y) {
      for (int x = box[0].begin; x < box[0].end; ++x) visit(Index3{x, y, z});
    }
  }
}

}  // namespace maxton
