#pragma once

// Exact answers, with exp(-iωt): a lossy index has a positive imaginary part.

#include <complex>
#include <cstdint>
#include <vector>

namespace maxton::fdtd::test {

using Complex = std::complex<double>;

/// Cross-sections over the sphere's πr², or widths over the cylinder's diameter.
struct Efficiencies {
  double scattering = 0;
  double absorption = 0;
  double extinction = 0;
};

/// A sphere in a plane wave.
class Mie {
 public:
  /// `index` is relative to the medium round it, and infinite for a perfect conductor. `size` is
  /// the radius times that medium's wavenumber.
  Mie(Complex index, double size);

  [[nodiscard]] Efficiencies efficiencies() const;
  /// The radar cross-section over πr², at an angle from the wave's travel and one from its E.
  [[nodiscard]] double radar(double theta, double phi) const;

 private:
  double size_;
  /// From order 1 on.
  std::vector<Complex> electric_;
  std::vector<Complex> magnetic_;
};

/// E along the layers or the cylinder, or H.
enum class Polarization : std::uint8_t { s, p };

/// An endless cylinder of real index, lit across its axis.
Efficiencies cylinder_efficiencies(double index, double size, Polarization polarization);

struct Layer {
  Complex index;
  double thickness = 0;
};

struct Split {
  double reflectance = 0;
  /// What enters the last medium.
  double transmittance = 0;
};

/// Layers between two half-spaces, listed from the lit one, in which `angle` is measured.
Split transfer_matrix(double first_index, const std::vector<Layer>& layers, Complex last_index,
                      double wavelength, double angle = 0,
                      Polarization polarization = Polarization::s);

}  // namespace maxton::fdtd::test
