#pragma once

#include "solver/fdtd/media/media.hpp"

namespace maxton::fdtd {

/// The stepped equations for phasors along one line of cells through flat layers. Pairs are along
/// the two axes that follow the line's own, in cyclic order.
class LayerColumn {
 public:
  using Pair = std::array<std::complex<double>, 2>;
  /// By component, for each index from the first cell's to the last node's.
  using Fields = std::array<std::vector<std::complex<double>>, kComponents>;

  struct Place {
    int normal = 2;
    /// Whether the wave goes up the axis or down.
    int sign = 1;
    /// The first two cells, and the last unless it is at a wall, must hold no face of a layer.
    Range cells;
    /// The line goes through this cell.
    Index3 through{};
    /// Whether that cell's medium stands for all, with no wall.
    bool uniform = false;
  };

  /// Keeps a reference to the media. They are told apart by their values over `band`.
  LayerColumn(const Grid& grid, const Media& media, const Band& band, const Place& place);

  [[nodiscard]] const Place& place() const { return place_; }
  [[nodiscard]] bool ends_in_wall() const { return end_ != Boundary::pml; }
  /// The second node on the wave's way, where its E is given.
  [[nodiscard]] int entry() const { return node(1); }
  /// The difference wavenumber along the line, where the wave comes in, for E along each of a pair.
  [[nodiscard]] Pair entry_wavenumbers(double frequency, const std::array<double, 2>& across) const;
  /// For an incoming E and difference wavenumbers across the line.
  [[nodiscard]] Fields solve(double frequency, const std::array<double, 2>& across,
                             const Pair& incoming) const;
  /// The time that light takes along it, roughly.
  [[nodiscard]] double crossing_time(double frequency) const;

 private:
  class Equations;

  // These count along the wave's way.
  [[nodiscard]] int node(int m) const {
    return place_.sign > 0 ? place_.cells.begin + m : place_.cells.end - m;
  }
  [[nodiscard]] int cell(int m) const { return std::min(node(m), node(m + 1)); }

  const Media* media_;
  Axis axis_;
  double time_step_;
  Place place_;
  /// The node where the wave leaves or meets a wall, which may be a layer of metal.
  int last_;
  Boundary end_ = Boundary::pml;
  /// One value for each distinct medium, and which of them each component has at each node or cell.
  std::vector<YeeValue> distinct_;
  std::vector<std::array<int, kComponents>> kinds_;
};

}  // namespace maxton::fdtd
