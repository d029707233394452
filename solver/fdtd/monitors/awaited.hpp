#pragma once

#include <cstdint>
#include <string>

namespace maxton::fdtd {

/// What the stop rule has seen of the fields, at a look after the sources have ended.
struct Look {
  std::int64_t step = 0;
  /// Whether they have fallen to the tolerance.
  bool has_decayed = false;
  /// What rounding adds to a typical stored value in one step: at the fields' peak, and now.
  double peak_noise = 0;
  double noise = 0;
};

/// Results for which a run waits.
struct Awaited {
  bool is_done = false;
  /// Their remaining relative change, as far as it is known.
  double change = 1;
  /// For the user: "spectra".
  std::string what;
};

}  // namespace maxton::fdtd
