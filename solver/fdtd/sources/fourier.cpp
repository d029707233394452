#include "solver/fdtd/sources/fourier.hpp"

#include <algorithm>
#include <numbers>
#include <unsupported/Eigen/FFT>

namespace maxton::fdtd {

struct HalfBinTransform::Plans {
  Eigen::FFT<double> fft;

  std::vector<std::complex<double>> forward(const std::vector<std::complex<double>>& values) {
    std::vector<std::complex<double>> sums(values.size());
    fft.fwd(sums.data(), values.data(), std::ssize(values));
    return sums;
  }
};

HalfBinTransform::HalfBinTransform(std::size_t size)
    : plans_(std::make_unique<Plans>()), half_bin_(size) {
  for (std::size_t n = 0; n < size; ++n) {
    half_bin_[n] =
        std::polar(1.0, -std::numbers::pi * static_cast<double>(n) / static_cast<double>(size));
  }
}

HalfBinTransform::~HalfBinTransform() = default;

std::vector<std::complex<double>> HalfBinTransform::spectrum(std::span<const double> samples) {
  std::vector<std::complex<double>> values(half_bin_.size());
  for (std::size_t n = 0; n < samples.size(); ++n) values[n] = samples[n] * half_bin_[n];
  values = plans_->forward(values);
  values.resize(values.size() / 2);
  for (std::complex<double>& value : values) value = std::conj(value);
  return values;
}

std::vector<std::complex<double>> HalfBinTransform::analytic(
    std::span<const std::complex<double>> spectrum) {
  std::vector<std::complex<double>> values(half_bin_.size());
  std::ranges::copy(spectrum, values.begin());
  values = plans_->forward(values);
  const double scale = 2 / static_cast<double>(values.size());
  for (std::size_t n = 0; n < values.size(); ++n) values[n] *= scale * half_bin_[n];
  return values;
}

}  // namespace maxton::fdtd
