#pragma once

#include <complex>
#include <limits>
#include <string_view>

#include "solver/core/constants.hpp"
#include "solver/fdtd/plan.hpp"
#include "tests/support/run_to_end.hpp"

namespace maxton::fdtd::test {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline const Material kPec{"pec", 1, kInfinity};

/// A region round the origin with one kind of side, for wavelengths in metres.
Scene empty_scene(const Vec3& size, double spacing, Boundary sides, double shortest,
                  double longest);

/// Spreads the frequencies that monitors report evenly over the band.
void set_points(Scene& scene, int points);

struct StoredFrame {
  double time = 0;
  std::array<std::vector<double>, 3> axes;
  /// E, then H, put together from all ranks.
  std::vector<std::vector<double>> fields;
};

struct Outcome : maxton::test::Finished {
  std::vector<StoredFrame> frames;
};

FrameSink keep_frames(std::vector<StoredFrame>& frames, const Ranks& ranks = {});

Outcome run(const Scene& scene, Device device = Device::cpu, const Numerics& numerics = {},
            const Ranks& ranks = {});

/// Devices differ only in what they do with numbers at the very bottom of the range.
inline constexpr double kUnderflow = 1e-6;

/// Holds every frame, column and array of one run against another's.
void expect_same(const Outcome& actual, const Outcome& expected, double tolerance = 0);

const std::vector<double>& column_of(const Outcome& outcome, std::string_view monitor,
                                     std::string_view name);

struct StoredArray {
  std::vector<std::int64_t> shape;
  std::vector<std::complex<double>> values;

  [[nodiscard]] std::complex<double> at(std::initializer_list<std::int64_t> index) const;
};

StoredArray array_of(const Outcome& outcome, std::string_view monitor, std::string_view name);

struct Signal {
  std::vector<double> time;
  std::vector<double> value;

  [[nodiscard]] double peak() const;
  /// With exp(-iωt).
  [[nodiscard]] std::complex<double> phasor(double frequency) const;
  /// The frequency of the one resonance within 3 % of a guess.
  [[nodiscard]] double resonance_near(double frequency) const;
};

Signal probe_signal(const Outcome& outcome, std::string_view probe, int component);
Signal source_signal(const Outcome& outcome, std::string_view source);

/// The largest difference, over the largest value of `expected`.
double relative_difference(const std::vector<double>& actual, const std::vector<double>& expected);

}  // namespace maxton::fdtd::test
