#pragma once

#include <complex>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "solver/fdtd/scene/band.hpp"

namespace maxton::io {

inline constexpr double kMicrometre = 1e-6;

/// In vacuum, in metres.
struct Wavelengths {
  double shortest = 0;
  double longest = 0;

  static Wavelengths of(const fdtd::Band& band);
  [[nodiscard]] fdtd::Band band() const;
  /// But for rounding.
  [[nodiscard]] bool cover(const Wavelengths& other) const;
  /// "400 to 800 nm"
  [[nodiscard]] std::string text() const;
};

/// n or k against wavelength.
struct Curve {
  Wavelengths range;
  std::function<double(double)> at;
};

/// Pairs of a wavelength and a value.
using Samples = std::vector<std::pair<double, double>>;

/// Straight lines between at least one sample. They may come in any order, and those at one
/// wavelength are averaged. `unit` is their wavelengths', in metres.
Curve curve_through(Samples samples, double unit);

/// The index n + ik.
struct OpticalData {
  Curve n;
  /// 0 if there is none.
  std::optional<Curve> k{};
  /// What had to be assumed to read it, if anything.
  std::string assumption{};

  /// Where both are known.
  [[nodiscard]] Wavelengths range() const;
  [[nodiscard]] std::complex<double> permittivity_at(double frequency) const;
};

/// Reads a material's page of the refractiveindex.info database. Throws InputError.
OpticalData read_database_page(const std::filesystem::path& file);

/// What tells the unit of a table's wavelengths, besides its header. Units are in metres.
struct UnitClues {
  std::optional<double> stated{};
  double length_unit = 1;
  Wavelengths wanted{};
};

/// Reads a CSV file of wavelength, n and k. Throws InputError.
OpticalData read_index_table(const std::filesystem::path& file, const UnitClues& clues);

}  // namespace maxton::io
