#pragma once

#include <complex>
#include <memory>
#include <span>
#include <vector>

namespace maxton::fdtd {

/// Fourier transforms of real samples, at (m + ½) / size cycles a sample for m under size / 2.
/// That leaves out the frequency 0, where waves have no solution.
class HalfBinTransform {
 public:
  /// `size` is a power of two.
  explicit HalfBinTransform(std::size_t size);
  ~HalfBinTransform();
  HalfBinTransform(const HalfBinTransform&) = delete;
  HalfBinTransform& operator=(const HalfBinTransform&) = delete;

  /// Σ samples[n] exp(iωn). Samples that are left out are zero.
  [[nodiscard]] std::vector<std::complex<double>> spectrum(std::span<const double> samples);
  /// The analytic signal, whose real part has this spectrum. Bins that are left out are zero.
  [[nodiscard]] std::vector<std::complex<double>> analytic(
      std::span<const std::complex<double>> spectrum);

 private:
  struct Plans;

  std::unique_ptr<Plans> plans_;
  /// exp(-iπn / size)
  std::vector<std::complex<double>> half_bin_;
};

}  // namespace maxton::fdtd
