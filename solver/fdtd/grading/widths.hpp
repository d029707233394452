#pragma once

#include "solver/fdtd/grading/outline.hpp"

namespace maxton::fdtd {

struct Resolution {
  /// Cells a wavelength.
  double waves = 0;
  /// The cells at small objects, edges and gaps go as those of waves do at this resolution.
  double detail = 0;
};

/// What all the widths in a scene follow from.
struct Yardstick {
  Resolution resolution;
  /// The shortest wavelength in the background.
  double wavelength = 0;
  /// The region's longest side.
  double extent = 0;

  /// No object, however small, gets cells narrower than this.
  [[nodiscard]] double least_width() const;
};

/// The cell widths that an object asks for. Infinite for no demand.
struct Widths {
  /// All through it.
  double within = Optics::kNone;
  /// As far under its surface as a dying field reaches.
  double skin = Optics::kNone;
  /// Over its curved surface.
  double curved = Optics::kNone;
  /// At flat faces that end in edges.
  double edge = Optics::kNone;
  /// Between its faces, by axis.
  Vec3 across = {Optics::kNone, Optics::kNone, Optics::kNone};
  /// It is a conductor far thinner than the cells at its edges, or a hole in one.
  bool shapes_sheet = false;

  [[nodiscard]] double at_surface() const { return std::min({within, skin, curved, edge}); }
};

Widths widths_for(const Outline& outline, const Yardstick& yardstick);

}  // namespace maxton::fdtd
