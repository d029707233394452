#include "solver/fdtd/monitors/fourier/sums.hpp"

#include <algorithm>
#include <string>

namespace maxton::fdtd {
namespace {

constexpr std::int64_t kMostValuesAtOnce = 1 << 23;

Memory memory_of(Device device) { return device == Device::cpu ? Memory::host : Memory::device; }

/// An odd number of runs, so that the rows of a batch fall in different sets of the cache.
std::int64_t pitch_for(std::int64_t values) {
  constexpr std::int64_t kRun = Accumulate::kValuesAtOnce;
  return values == 0 ? 0 : ((values + kRun - 1) / kRun | 1) * kRun;
}

double values_within(const SumsLayout& layout, const IndexBox& cells) {
  std::int64_t values = 0;
  for (const StoredPatch& patch : layout.patches) values += volume(patch.places_within(cells));
  return static_cast<double>(values * layout.parts);
}

}  // namespace

int SumsLayout::batch() const {
  // No more than half the sums' own memory, and few enough for a core's first cache.
  constexpr int kLongest = 48;
  return std::min(frequencies, kLongest);
}

double SumsLayout::sum_bytes(const IndexBox& cells) const {
  return sizeof(double) * 2.0 * frequencies * values_within(*this, cells);
}

double SumsLayout::device_bytes(const IndexBox& cells) const {
  return sum_bytes(cells) + sizeof(double) * (batch() + 1.0) * values_within(*this, cells);
}

FourierSums::FourierSums(const SumsLayout& layout, const IndexBox& owned, const FieldParts& fields,
                         Device device, Ranks ranks)
    : layout_(layout),
      ranks_(std::move(ranks)),
      sampler_(device, lay_out(owned, fields)),
      pitch_(pitch_for(sampler_.size())),
      sums_(memory_of(device), pitch_ * 2 * layout.frequencies),
      samples_(memory_of(device), pitch_ * layout.batch()),
      phases_(memory_of(device), std::size_t{2} * layout.frequencies * layout.batch()) {}

std::vector<std::int64_t> FourierSums::lay_out(const IndexBox& owned, const FieldParts& fields) {
  std::vector<std::int64_t> addresses;
  for (const StoredPatch& patch : layout_.patches) {
    const IndexBox places = patch.places_within(owned);
    portions_.push_back({places, std::ssize(addresses), layout_.parts * volume(places)});
    for (int part = 0; part < layout_.parts; ++part) {
      for_each_index(places, [&](const Index3& place) {
        addresses.push_back(fields.address_of(patch.at(place), part));
      });
    }
  }
  return addresses;
}

void FourierSums::add(const FieldParts& fields, std::span<const std::complex<double>> factors) {
  const auto waiting = std::ssize(waiting_phases_) / (2 * std::ssize(factors));
  sampler_.copy(fields, samples_.data() + waiting * pitch_);
  for (const std::complex<double>& factor : factors) {
    waiting_phases_.push_back(factor.real());
    waiting_phases_.push_back(factor.imag());
  }
  if (waiting + 1 == layout_.batch()) flush();
}

void FourierSums::flush() {
  const std::int64_t count = std::ssize(waiting_phases_);
  if (count == 0) return;
  const int rows = 2 * layout_.frequencies;
  sampler_.loops().run(RowCopy{phases_.data(), count, waiting_phases_.data(), count, count, 1});
  sampler_.loops().run(Accumulate{sums_.data(), samples_.data(), phases_.data(), rows,
                                  static_cast<int>(count / rows), pitch_});
  waiting_phases_.clear();
}

double* FourierSums::start_of(const Portion& portion, Range frequencies) const {
  return sums_.data() + pitch_ * 2 * frequencies.begin + portion.first;
}

void FourierSums::copy_out(const Portion& portion, Range frequencies,
                           std::vector<double>& sums) const {
  const int rows = 2 * frequencies.size();
  sums.resize(rows * portion.count);
  sampler_.loops().run(RowCopy{sums.data(), portion.count, start_of(portion, frequencies), pitch_,
                               portion.count, rows});
}

void FourierSums::read(int patch, Range frequencies, std::vector<double>& sums) {
  flush();
  const Portion& portion = portions_[patch];
  if (ranks_.size() == 1) {
    copy_out(portion, frequencies, sums);
    return;
  }
  std::vector<double> mine;
  copy_out(portion, frequencies, mine);
  const IndexBox whole = layout_.patches[patch].places();
  const std::int64_t count = volume(whole);
  sums.assign(count * 2 * frequencies.size() * layout_.parts, 0);
  auto next = mine.begin();
  for (std::int64_t first = 0; first < std::ssize(sums); first += count) {
    for_each_index(portion.places, [&](const Index3& place) {
      const std::int64_t row = std::int64_t{place[2]} * whole[1].size() + place[1];
      sums[first + row * whole[0].size() + place[0]] = *next++;
    });
  }
  // One rank has each value and the others zero, so the sum is exact.
  ranks_.sum(sums);
}

void FourierSums::transfer(Archive& archive) {
  flush();
  std::vector<double> sums;
  for (std::size_t patch = 0; patch < portions_.size(); ++patch) {
    const Portion& portion = portions_[patch];
    const auto [x, y, z] = portion.places;
    const IndexBox whole = layout_.patches[patch].places();
    const std::int64_t parts = layout_.parts;
    const int at_once = static_cast<int>(kMostValuesAtOnce / (2 * parts * volume(whole))) + 1;
    for (int first = 0; first < layout_.frequencies; first += at_once) {
      const Range some = Range{first, first + at_once} & Range{0, layout_.frequencies};
      const Block block{
          {layout_.frequencies, 2, parts, whole[2].size(), whole[1].size(), whole[0].size()},
          {first, 0, 0, z.begin, y.begin, x.begin},
          {some.size(), 2, parts, z.size(), y.size(), x.size()}};
      copy_out(portion, some, sums);
      archive.block("spectra/sums/" + std::to_string(patch), block, std::span(sums));
      if (!archive.is_loading()) continue;
      sampler_.loops().run(RowCopy{start_of(portion, some), pitch_, sums.data(), portion.count,
                                   portion.count, std::int64_t{2} * some.size()});
    }
  }
}

}  // namespace maxton::fdtd
