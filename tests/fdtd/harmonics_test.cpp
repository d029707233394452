#include "solver/fdtd/monitors/harmonics.hpp"

#include <gtest/gtest.h>

#include <random>

namespace maxton::fdtd {
namespace {

using Complex = std::complex<double>;

constexpr double kPi = std::numbers::pi;
/// Frequencies are of order 1, at 40 samples a period.
constexpr double kInterval = 0.025;

struct Mode {
  double frequency;
  double q;
  double size = 1;
};

Complex amplitude_of(const Mode& mode, int signal) {
  return std::polar(mode.size / (1 + signal), 100 * mode.frequency * (1 + signal));
}

/// Real signals, rounded to floats.
std::vector<Signal> record(const std::vector<Mode>& modes, int samples, int count = 2,
                           double noise = 0) {
  std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed): the test must repeat.
  std::normal_distribution<double> normal;
  std::vector<Signal> signals(count, Signal(samples));
  for (int s = 0; s < count; ++s) {
    for (const Mode& mode : modes) {
      const Complex step = std::exp(kPi * mode.frequency * kInterval * Complex(-1 / mode.q, -2));
      Complex value = amplitude_of(mode, s);
      for (int n = 0; n < samples && std::norm(value) > 1e-60; ++n, value *= step)
        signals[s][n] += 2 * value.real();
    }
    for (Complex& value : signals[s])
      value = static_cast<float>(value.real() + noise * normal(random));
  }
  return signals;
}

void expect_modes(const std::vector<Harmonic>& found, const std::vector<Mode>& modes,
                  double tolerance) {
  ASSERT_EQ(found.size(), modes.size());
  for (std::size_t m = 0; m < modes.size(); ++m) {
    const Mode& mode = modes[m];
    SCOPED_TRACE(mode.frequency);
    EXPECT_NEAR(found[m].frequency, mode.frequency, tolerance / std::min(mode.q, 1e4));
    if (std::isinf(mode.q)) {
      EXPECT_GT(found[m].q(), 1e9);
    } else {
      EXPECT_NEAR(found[m].q() / mode.q, 1, tolerance);
    }
    for (int s = 0; s < std::ssize(found[m].amplitudes); ++s) {
      EXPECT_LT(std::abs(found[m].amplitudes[s] / amplitude_of(mode, s) - 1.0), 5 * tolerance);
    }
  }
}

std::vector<Mode> comb(int count, double q) {
  std::vector<Mode> modes;
  modes.reserve(count);
  for (int m = 0; m < count; ++m) {
    modes.push_back({0.7 + 0.6 * (m + 0.5 + 0.4 * std::sin(m * m)) / count, q * (1 + m % 5),
                     1.0 / (1 + m % 7)});
  }
  return modes;
}

TEST(Harmonics, FindsBroadSharpAndLosslessModesTogether) {
  const std::vector<Mode> modes = {{0.8, 5}, {0.9, 300, 0.01}, {1, 1e7}, {1.2, HUGE_VAL, 0.5}};
  for (const int samples : {8000, 1'000'000}) {
    expect_modes(find_harmonics(record(modes, samples), kInterval, {0.7, 1.3}), modes, 5e-3);
  }
}

TEST(Harmonics, NeedsOnlyAFewPeriods) {
  const std::vector<Mode> modes = {{0.9, 20}, {1.1, 2000}};
  expect_modes(find_harmonics(record(modes, 400), kInterval, {0.7, 1.3}), modes, 1e-3);
  for (const int samples : {0, 1, 10}) {
    EXPECT_TRUE(find_harmonics(record(modes, samples), kInterval, {0.7, 1.3}).empty());
  }
}

TEST(Harmonics, PartsModesCloserThanAFourierTransformCould) {
  const std::vector<Mode> modes = {{1, 1e4}, {1.0005, 2e4}};
  expect_modes(find_harmonics(record(modes, 12000), kInterval, {0.7, 1.3}), modes, 1e-3);
}

TEST(Harmonics, FindsMoreModesThanOneFitHolds) {
  for (const int count : {40, 140}) {
    const std::vector<Mode> modes = comb(count, 50.0 * count);
    expect_modes(find_harmonics(record(modes, 600 * count), kInterval, {0.7, 1.3}), modes, 1e-2);
  }
}

TEST(Harmonics, IgnoresStrongModesOutsideTheBandAndAStaticField) {
  const Mode inside{1, 500, 0.01};
  const auto signals =
      record({{0, 1, 3}, {0.5, 1e5}, inside, {1.06, 80}, {2.3, 1e4}, {7, 1e6}}, 10000, 6);
  expect_modes(find_harmonics(signals, kInterval, {0.95, 1.05}), {inside}, 1e-3);
  expect_modes(find_harmonics(signals, kInterval, {0.92, 0.92}), {inside}, 1e-3);
}

TEST(Harmonics, MakesNothingOfNoiseOrOfATailThatIsNoExponential) {
  EXPECT_TRUE(find_harmonics(record({}, 40000, 2, 1), kInterval, {0.7, 1.3}).empty());
  const Mode mode{1.1, 1000};
  auto signals = record({mode}, 40000, 2, 1e-3);
  expect_modes(find_harmonics(signals, kInterval, {0.7, 1.3}), {mode}, 1e-2);

  // What a waveguide leaves behind at its cut-off.
  signals = record({mode}, 40000);
  for (int n = 0; n < 40000; ++n) {
    signals[0][n] += 0.1 * std::cos(2 * kPi * 0.8 * n * kInterval) / std::sqrt(1 + n * kInterval);
  }
  expect_modes(find_harmonics(signals, kInterval, {0.7, 1.3}), {mode}, 1e-2);
}

TEST(Harmonics, TellsTheSignOfAComplexSignalsFrequency) {
  Signal signal(4000);
  for (int n = 0; n < 4000; ++n) {
    const double time = n * kInterval;
    signal[n] = std::exp(Complex(-0.01, -2 * kPi * 0.9) * time) +
                std::exp(Complex(-0.01, 2 * kPi * 1.1) * time);
  }
  const auto found = find_harmonics({&signal, 1}, kInterval, {0.7, 1.3});
  ASSERT_EQ(found.size(), 1);
  EXPECT_NEAR(found[0].frequency, 0.9, 1e-9);
  EXPECT_NEAR(found[0].decay_rate, 0.01, 1e-8);
  EXPECT_LT(std::abs(found[0].amplitudes[0] - 1.0), 1e-6);
}

}  // namespace
}  // namespace maxton::fdtd
