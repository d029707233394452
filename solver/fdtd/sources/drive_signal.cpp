#include "solver/fdtd/sources/drive_signal.hpp"

#include <algorithm>
#include <numeric>

namespace maxton::fdtd {
namespace {

constexpr int kPoints = 8;
/// A step lies between this one of its points and the next.
constexpr int kBefore = kPoints / 2 - 1;

double sample_at(const Samples& samples, std::int64_t index) {
  const std::int64_t past_last = index - std::ssize(samples.values) + 1;
  if (index < 0) return 0;
  if (past_last <= 0) return samples.values[index];
  if (samples.turn == 0) return 0;
  return (samples.tail * std::polar(1.0, -samples.turn * static_cast<double>(past_last))).real();
}

/// Lagrange's, for each step of a stride.
std::vector<double> weights_for(std::int64_t stride) {
  std::vector<double> weights(stride * kPoints, 1);
  for (std::int64_t step = 0; step < stride; ++step) {
    const double place = kBefore + static_cast<double>(step) / static_cast<double>(stride);
    for (int point = 0; point < kPoints; ++point) {
      for (int other = 0; other < kPoints; ++other) {
        if (other != point) weights[step * kPoints + point] *= (place - other) / (point - other);
      }
    }
  }
  return weights;
}

}  // namespace

void DriveSignal::fill(std::int64_t first_step, std::span<double> values) const {
  std::ranges::fill(values, 0);
  const std::int64_t from = std::max(first_step, begin);
  const std::int64_t to = std::min(first_step + std::ssize(values), begin + length);
  if (from < to) inside(from - begin, values.subspan(from - first_step, to - from));
}

Upsampler::Upsampler(std::int64_t stride)
    : stride_(stride), weights_(std::make_shared<std::vector<double>>(weights_for(stride))) {}

DriveSignal Upsampler::operator()(Samples samples) const {
  const std::int64_t begin = samples.first * stride_;
  const std::int64_t length =
      samples.turn != 0 ? DriveSignal::kEndless : std::ssize(samples.values) * stride_;
  return {begin, length,
          [samples = std::move(samples), stride = stride_, weights = weights_](
              std::int64_t first, std::span<double> values) {
            std::int64_t index = first / stride;
            std::int64_t step = first % stride;
            std::array<double, kPoints> near{};
            for (int i = 0; i < kPoints; ++i) near[i] = sample_at(samples, index - kBefore + i);
            for (double& value : values) {
              value =
                  std::inner_product(near.begin(), near.end(), &(*weights)[step * kPoints], 0.0);
              if (++step < stride) continue;
              step = 0;
              std::shift_left(near.begin(), near.end(), 1);
              near.back() = sample_at(samples, ++index - kBefore + kPoints - 1);
            }
          }};
}

}  // namespace maxton::fdtd
