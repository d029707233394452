#pragma once

#include <vector>

namespace maxton::fdtd {

/// A stretch of an axis, or a point, where cells are to be no wider than `width`.
struct Span {
  double from = 0;
  double to = 0;
  double width = 0;

  auto operator<=>(const Span&) const = default;
};

/// The widest that cells may be along an axis: each span's width within it, and more by `growth`
/// times the distance from it.
class SizeField {
 public:
  /// `whole` is the axis itself. The spans may overlap, and reach past its ends.
  SizeField(const Span& whole, bool periodic, double growth, const std::vector<Span>& spans);

  [[nodiscard]] double at(double position) const;
  [[nodiscard]] double finest() const;
  /// How many such cells lie between the axis's start and a position.
  [[nodiscard]] double cells_to(double position) const;
  [[nodiscard]] double cells() const { return knots_.back().cells; }
  /// The inverse of cells_to.
  [[nodiscard]] double position_of(double cells) const;
  [[nodiscard]] bool is_symmetric() const;

 private:
  /// The width is linear between two of them.
  struct Knot {
    double position;
    double width;
    double cells;
  };

  void add_knot(double position, double width);
  /// The first of the two knots round a value of one of their members.
  [[nodiscard]] const Knot* piece_at(double value, double Knot::* member) const;

  std::vector<Knot> knots_;
};

}  // namespace maxton::fdtd
