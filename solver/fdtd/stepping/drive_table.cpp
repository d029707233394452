#include "solver/fdtd/stepping/drive_table.hpp"

#include <string_view>
#include <unordered_map>

namespace maxton::fdtd {
namespace {

/// A term at one of the places within reach that repeat its value. Halos are stepped, and so are
/// driven too.
struct Image {
  YeeValue value;
  const DriveTerm* term;
};

std::vector<Image> images_of(std::span<const DriveTerm> terms, const Grid& grid,
                             const Domain& domain) {
  std::vector<Image> images;
  for (const DriveTerm& term : terms) {
    const auto [stored, factor] = fold(grid, term.value);
    if (stored != term.value || factor == 0.0) continue;
    IndexBox repeats;
    for (int a = 0; a < 3; ++a) {
      const Range distances = domain.reach[a].moved(-stored.cell[a]);
      const int period = domain.period[a];
      repeats[a] = period == 0
                       ? distances & Range{0, 1}
                       : Range{ceil_div(distances.begin, period), ceil_div(distances.end, period)};
    }
    for_each_index(repeats, [&](const Index3& repeat) {
      images.push_back({term.value, &term});
      for (int a = 0; a < 3; ++a) images.back().value.cell[a] += repeat[a] * domain.period[a];
    });
  }
  std::ranges::stable_sort(images, {}, &Image::value);
  return images;
}

}  // namespace

template <class Real>
DriveTable<Real>::DriveTable(std::span<const DriveTerm> terms, const Grid& grid,
                             const Domain& domain,
                             const std::function<double(const YeeValue&)>& gain_of) {
  const std::vector<Image> images = images_of(terms, grid, domain);
  for (const auto& [value, term] : images) {
    if (term->signal >= std::ssize(windows_)) windows_.resize(term->signal + 1);
    Range& delays = windows_[term->signal].delays;
    delays = delays.empty() ? Range{term->delay, term->delay + 1}
                            : Range{std::min(delays.begin, term->delay),
                                    std::max(delays.end, term->delay + 1)};
  }
  for (Window& window : windows_) {
    window.start = samples_;
    samples_ += window.delays.empty() ? 0 : window.delays.size() + kLongestStretch;
  }

  // The keys point into the taps, so those must not move.
  taps_.reserve(images.size());
  std::unordered_map<std::string_view, int> column_of;
  for (auto image = images.begin(); image != images.end();) {
    const YeeValue value = image->value;
    const std::complex<double> factor = gain_of(value) * fold(grid, value).factor;
    for (; image != images.end() && image->value == value; ++image) {
      const Window& window = windows_[image->term->signal];
      const std::complex weight = factor * image->term->weight;
      taps_.push_back(
          DriveTap<Real>{window.start + window.delays.end - 1 - image->term->delay,
                         {static_cast<Real>(weight.real()), static_cast<Real>(weight.imag())}});
    }
    const std::span bytes = std::as_bytes(std::span(taps_).subspan(starts_.back()));
    const std::string_view key(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const auto [column, is_new] = column_of.try_emplace(key, columns());
    if (is_new) starts_.push_back(static_cast<int>(taps_.size()));
    taps_.resize(starts_.back());
    driven_.emplace_back(value, column->second);
  }
}

template <class Real>
bool DriveTable<Real>::sample(int steps, const SignalSource& source,
                              std::span<Real> samples) const {
  bool any = false;
  std::vector<double> values;
  for (int signal = 0; signal < std::ssize(windows_); ++signal) {
    const auto& [start, delays] = windows_[signal];
    if (delays.empty()) continue;
    values.resize(delays.size() - 1 + steps);
    source(signal, 1 - delays.end, values);
    std::ranges::copy(values, samples.begin() + start);
    any = any || std::ranges::any_of(values, [](double value) { return value != 0; });
  }
  return any;
}

template class DriveTable<float>;
template class DriveTable<double>;

}  // namespace maxton::fdtd
