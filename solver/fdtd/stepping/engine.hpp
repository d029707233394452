#pragma once

#include <functional>
#include <memory>
#include <numeric>
#include <span>

#include "solver/core/ranks.hpp"
#include "solver/fdtd/stepping/frames.hpp"
#include "solver/fdtd/stepping/halo.hpp"
#include "solver/fdtd/stepping/model.hpp"
#include "solver/fdtd/stepping/scheme.hpp"

namespace maxton::fdtd {

/// Sums of squared field values.
struct Norms {
  double electric = 0;
  double magnetic = 0;

  [[nodiscard]] double total() const { return electric + magnetic; }
  friend constexpr Norms operator+(const Norms& a, const Norms& b) {
    return {a.electric + b.electric, a.magnetic + b.magnetic};
  }
};

inline Norms sum(std::span<const Norms> parts) {
  return std::accumulate(parts.begin(), parts.end(), Norms{});
}

template <class Real>
struct Capture {
  std::shared_ptr<const Real> values;
  /// Blocks until the values are there.
  std::function<void()> wait;
};

/// Holds one rank's fields on its device and steps them. Between calls, the halos are full.
template <class Real>
class Engine {
 public:
  virtual ~Engine() = default;

  /// Returns the record's row for each step, valid until the next call; other ranks' columns are
  /// zero. With complex fields a row has the real parts, and then the imaginary ones. The device is
  /// idle when this returns. Collective.
  virtual std::span<const Real> advance(int steps, const SignalSource& signals) = 0;
  /// In the device's memory, valid until the next advance. Part 0 is real, and part 1 imaginary.
  [[nodiscard]] virtual View3D<Real> fields(int part) const = 0;
  /// Of owned cells.
  [[nodiscard]] virtual Norms measure(const IndexBox& cells) = 0;
  /// Takes one of the frames that the engine was made with.
  [[nodiscard]] virtual Capture<Real> capture(int frame) = 0;
  /// Copies some of the state to or from the host.
  virtual void copy(const Parcel& parcel, std::span<Real> values, Direction direction) = 0;
  /// The same for the whole sparse state, one part after the other.
  virtual void copy_sparse(std::span<Real> values, Direction direction) = 0;
  [[nodiscard]] virtual const Model<Real>& model() const = 0;
  /// Collective.
  virtual void refill_halos() = 0;
};

struct EngineSettings {
  Device device = Device::cpu;
  Scheme scheme = Scheme::sweeps;
  /// The most steps in one call of advance.
  int most_steps = 0;
  /// This rank's part of each.
  std::vector<FrameLayout> frames;
  Ranks ranks;
  HaloPlan halo;
  /// Sends a GPU's halos through host memory, even where there is a shorter way.
  bool stage_halos = false;
};

}  // namespace maxton::fdtd
