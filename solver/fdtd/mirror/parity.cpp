#include "solver/fdtd/mirror/parity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numbers>

#include "solver/core/errors.hpp"
#include "solver/fdtd/mirror/image.hpp"
#include "solver/fdtd/sources/demands.hpp"

namespace maxton::fdtd {
namespace {

/// As a share of the strongest drive.
constexpr double kTolerance = 1e-5;

/// A sum of a delayed signal's values, at steps and with weights that follow no pattern.
double digest(const Scene& scene, const Grid& grid, const Sources& sources, int signal, int delay) {
  constexpr int kSamples = 97;
  constexpr double kPeriodsOfAnEndlessSource = 100;
  const auto steps = static_cast<double>(
      sources.ends() ? sources.steps()
                     : grid.steps_for(kPeriodsOfAnEndlessSource / scene.band.low));
  double sum = 0;
  for (int i = 1; i <= kSamples; ++i) {
    const auto step = static_cast<std::int64_t>(std::fmod(i * std::numbers::phi, 1) * steps);
    double value = 0;
    sources.fill(signal, step - delay, {&value, 1});
    sum += std::sin(i * i) * value;
  }
  return sum;
}

}  // namespace

DrivePattern::DrivePattern(const Scene& scene, const Grid& grid, const Sources& sources)
    : scene_(scene), grid_(grid) {
  std::map<std::pair<int, int>, double> digests;
  std::vector<Entry> terms;
  for (const auto& [value, signal, delay, weight] : sources.terms()) {
    const auto [known, is_new] = digests.try_emplace({signal, delay});
    if (is_new) known->second = digest(scene, grid, sources, signal, delay);
    terms.emplace_back(value, known->second * (grid.is_complex() ? weight : weight.real()));
  }
  std::ranges::sort(terms, {}, &Entry::first);
  for (const auto& [value, drive] : terms) {
    if (entries_.empty() || entries_.back().first != value) entries_.emplace_back(value, 0);
    entries_.back().second += drive;
  }
}

std::complex<double> DrivePattern::at(YeeValue value, int axis) const {
  const Axis& across = grid_.axes[axis];
  if (across.periodic()) value.cell[axis] = wrap(value.cell[axis], across.cells);
  const auto entry = std::ranges::lower_bound(entries_, value, {}, &Entry::first);
  return entry != entries_.end() && entry->first == value ? entry->second : 0;
}

std::size_t DrivePattern::source_near(const Vec3& point) const {
  // In cells. A wave is taken to be just further off than any dipole that drives the point.
  const auto distance = [&](const Source& source) {
    const auto* dipole = std::get_if<Dipole>(&source);
    if (dipole == nullptr) return 2.0;
    double furthest = 0;
    for (int a = 0; a < 3; ++a) {
      const Axis& axis = grid_.axes[a];
      const double cells = axis.index_at(dipole->position[a]) - axis.index_at(point[a]);
      furthest =
          std::max(furthest, std::abs(axis.periodic() ? std::remainder(cells, axis.cells) : cells));
    }
    return furthest;
  };
  return std::ranges::min_element(scene_.sources, {}, distance) - scene_.sources.begin();
}

Boundary DrivePattern::wall_across(int axis) const {
  struct Misfit {
    Boundary wall;
    double total = 0;
    double worst = 0;
    YeeValue where{};
  };
  std::array<Misfit, 2> misfits = {{{Boundary::pec}, {Boundary::pmc}}};
  double strongest = 0;
  for (const auto& [value, drive] : entries_) {
    const std::complex image = at(image_of(grid_, value, axis), axis);
    strongest = std::max(strongest, std::norm(drive));
    for (Misfit& misfit : misfits) {
      const double off =
          std::norm(drive - (is_odd_about(misfit.wall, value.component, axis) ? -image : image));
      misfit.total += off;
      if (off > misfit.worst) std::tie(misfit.worst, misfit.where) = std::pair(off, value);
    }
  }
  const Misfit& best = *std::ranges::min_element(misfits, {}, &Misfit::total);
  if (best.worst <= kTolerance * kTolerance * strongest) return best.wall;
  const Vec3 point = grid_.position(best.where.cell, best.where.component);
  const std::size_t source = source_near(point);
  const bool is_wave = !std::holds_alternative<Dipole>(scene_.sources[source]);
  throw SceneError(key_of_source(source),
                   "with the other sources, if any, its field is neither even nor odd " +
                       describe_mismatch(grid_, point, axis, is_wave));
}

}  // namespace maxton::fdtd
