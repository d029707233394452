#pragma once

#include "solver/fdtd/monitors/fourier/sums.hpp"

namespace maxton::fdtd {

/// A scene's spectral monitors, and the sums that they need. Nothing large is allocated.
class SpectralPlan {
 public:
  struct Entry {
    std::string name;
    std::unique_ptr<const SpectralMonitor> monitor;
    std::vector<FoldedPatch> patches;
    /// For each patch, which of the layout's it reads.
    std::vector<int> sums;

    /// With its frequencies and wavelengths, for the monitor to fill.
    [[nodiscard]] Table empty_table(const std::vector<double>& frequencies) const;
  };

  /// Throws SceneError for a monitor that does not suit the scene.
  SpectralPlan(const Scene& scene, const Grid& grid, const Grid& stepped, const Media& media,
               const Sources& sources);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] const SumsLayout& layout() const { return layout_; }
  /// The steps between two samples.
  [[nodiscard]] int stride() const { return stride_; }
  /// How many frequencies a report holds on the host at once, and the bytes that they take.
  [[nodiscard]] int frequencies_at_once(const Entry& entry) const;
  [[nodiscard]] double report_bytes() const;
  [[nodiscard]] double result_bytes() const;

 private:
  [[nodiscard]] double bytes_per_frequency(const Entry& entry) const;

  std::vector<Entry> entries_;
  SumsLayout layout_;
  int stride_;
};

/// The longest stride that brings nothing from the sources into the band, and that suits sweeps.
int sampling_stride(const Scene& scene, const Grid& grid, const Sources& sources);

}  // namespace maxton::fdtd
