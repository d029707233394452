#include "solver/fdtd/monitors/settling.hpp"

#include <set>

#include "solver/fdtd/problem.hpp"

namespace maxton::fdtd {
namespace {

/// A long fade tells close frequencies apart, and a short one ends sooner. These divide the run so
/// far into the lengths that are tried.
constexpr std::array kFadesPerRun = {12, 6, 3};
constexpr std::int64_t kShortestFade = 8;
/// A check takes time in proportion to the run so far, so they get further apart.
constexpr std::int64_t kChecksPerRun = 32;

/// Up to `count` of a monitor's stored values, spread evenly but in no pattern.
std::vector<YeeValue> spread_over(const SpectralPlan::Entry& entry, const SumsLayout& layout,
                                  std::int64_t count) {
  const std::set<int> patches(entry.sums.begin(), entry.sums.end());
  std::int64_t total = 0;
  for (const int patch : patches) total += volume(layout.patches[patch].places());
  std::vector<YeeValue> values;
  std::int64_t passed = 0;
  for (const int number : patches) {
    const StoredPatch& patch = layout.patches[number];
    const IndexBox places = patch.places();
    passed += volume(places);
    if (total <= count) {
      for_each_index(places, [&](const Index3& place) { values.push_back(patch.at(place)); });
    }
    // No two of these steps, nor their multiples, come near a simple ratio.
    constexpr Vec3 kSteps = {0.8191725134, 0.6710436067, 0.5497004779};
    while (total > count && std::ssize(values) < passed * count / total) {
      Index3 place;
      for (int a = 0; a < 3; ++a) {
        const double share = std::fmod(0.5 + kSteps[a] * static_cast<double>(values.size()), 1.0);
        place[a] = static_cast<int>(share * places[a].size());
      }
      values.push_back(patch.at(place));
    }
  }
  return values;
}

}  // namespace

Settling::Settling(const Problem& problem, std::span<const std::complex<double>> scales,
                   const IndexBox& owned, const FieldParts& fields, Device device, Ranks ranks)
    : ranks_(std::move(ranks)),
      stride_(problem.spectra.stride()),
      tolerance_(tolerance_of(problem.scene)),
      crossing_(crossing_time(problem.scene) / problem.grid.time_step / stride_),
      source_samples_(static_cast<double>(problem.sources.steps()) / stride_),
      sampler_(device, choose_values(problem, scales, owned, fields)),
      row_(device == Device::cpu ? Memory::host : Memory::pinned, sampler_.size()) {}

std::vector<std::int64_t> Settling::choose_values(const Problem& problem,
                                                  std::span<const std::complex<double>> scales,
                                                  const IndexBox& owned, const FieldParts& fields) {
  const SumsLayout& layout = problem.spectra.layout();
  constexpr int kMostSums = 1 << 16;
  const int count = std::clamp(kMostSums / layout.frequencies, 16, 64);
  std::vector<std::int64_t> addresses;
  starts_ = {0};
  for (const SpectralPlan::Entry& entry : problem.spectra.entries()) {
    for (const YeeValue& value : spread_over(entry, layout, count)) {
      for (int part = 0; part < layout.parts; ++part) {
        addresses.push_back(contains(owned, value.cell) ? fields.address_of(value, part)
                                                        : Gather::kAbsent);
      }
    }
    std::vector<Watch::Frequency> frequencies;
    for (int i = 0; i < layout.frequencies; ++i) {
      const double frequency = problem.scene.band.points[i];
      frequencies.push_back({frequency * stride_ * problem.grid.time_step, std::abs(scales[i]),
                             entry.monitor->share_that_matters(frequency)});
    }
    watches_.emplace_back(addresses.size() - starts_.back(), std::move(frequencies));
    starts_.push_back(addresses.size());
  }
  return addresses;
}

double Settling::weight(std::int64_t step) const {
  return fade_length_ == 0 ? 1 : fade(step / stride_ - fade_start_, fade_length_);
}

void Settling::take(const FieldParts& fields, std::span<const std::complex<double>> turns) {
  if (fade_length_ > 0) return;
  std::ranges::fill(row_.span(), 0);
  sampler_.copy(fields, row_.data());
  // One rank has each value and the others zero, so the sum is exact.
  ranks_.sum(row_.span());
  for (std::size_t i = 0; i < watches_.size(); ++i) {
    watches_[i].take(row_.span().subspan(starts_[i], starts_[i + 1] - starts_[i]), turns);
  }
}

double Settling::change_with(const Watch::Outlook& outlook) {
  double most = 0;
  for (Watch& watch : watches_) {
    if (most <= tolerance_) most = std::max(most, watch.change(outlook, tolerance_));
  }
  return most;
}

void Settling::look(const Look& look) {
  if (fade_length_ > 0 || look.step < next_check_) return;
  next_check_ = look.step + look.step / kChecksPerRun;
  const std::int64_t samples = look.step / stride_;
  const auto so_far = static_cast<double>(samples);
  // A resonance that is too weak to show yet may ring this long and still be allowed for.
  const double lifetime = std::clamp(kDefaultMostCrossings * crossing_, 2 * so_far, 30 * so_far);
  // Rounding errors pile up for as long as they stay in the scene.
  const double sample_noise = look.noise * std::sqrt(crossing_ * stride_);
  change_ = 1;
  for (const int per_run : kFadesPerRun) {
    const std::int64_t length =
        std::min(std::max(samples / per_run, kShortestFade), watches_.front().longest_fade());
    // While light is left in the scene, quiet means little unless it lasts for a round trip.
    const bool sees_echoes = 1.5 * static_cast<double>(length) >= 2 * crossing_ &&
                             so_far >= source_samples_ + 2 * crossing_;
    if (length < kShortestFade || (!look.has_decayed && !sees_echoes)) continue;
    change_ = std::min(change_, change_with({length, look.has_decayed, sees_echoes ? lifetime : 0,
                                             look.peak_noise, sample_noise}));
    if (change_ > tolerance_) continue;
    fade_start_ = samples + 1;
    fade_length_ = length;
    return;
  }
}

Awaited Settling::state(std::int64_t step) const {
  return {fade_length_ > 0 && step / stride_ >= fade_start_ + fade_length_ - 1, change_, "spectra"};
}

void Settling::transfer(Archive& archive) {
  archive.value("spectra/next_check", next_check_);
  archive.value("spectra/fade_start", fade_start_);
  archive.value("spectra/fade_length", fade_length_);
  archive.value("spectra/change", change_);
  for (std::size_t i = 0; i < watches_.size(); ++i) {
    watches_[i].transfer(archive, "spectra/watches/" + std::to_string(i));
  }
}

}  // namespace maxton::fdtd
