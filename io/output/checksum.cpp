#include "io/output/checksum.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "io/output/descriptor.hpp"

namespace maxton::io {
namespace {

using Word = std::uint64_t;
constexpr std::uint64_t kBytesPerRead = std::uint64_t{1} << 20;

/// Each word is weighed by its place, so that the terms can be added in any order. The weights are
/// odd, so a change to any one word changes the sum.
Word weighted_sum(std::span<const Word> words, Word place) {
  Word sum = 0;
  for (const Word word : words) sum += (word ^ (word >> 29)) * (2 * place++ + 1);
  return sum;
}

}  // namespace

std::uint64_t checksum_of(const std::filesystem::path& file, std::uint64_t bytes,
                          const Team& team) {
  const Ranks& ranks = team.ranks();
  const std::uint64_t reads = (bytes + kBytesPerRead - 1) / kBytesPerRead;
  const auto start_of = [&](int rank) { return reads * rank / ranks.size() * kBytesPerRead; };
  Word sum = 0;
  team.together([&] {
    const Descriptor reader(file, O_RDONLY);
    std::vector<Word> words;
    reader.seek(start_of(ranks.rank()));
    for (auto at = start_of(ranks.rank()); at < start_of(ranks.rank() + 1); at += kBytesPerRead) {
      const std::uint64_t length = std::min(kBytesPerRead, bytes - at);
      words.resize((length + sizeof(Word) - 1) / sizeof(Word));
      words.back() = 0;
      reader.read(std::as_writable_bytes(std::span(words)).first(length));
      sum += weighted_sum(words, at / sizeof(Word));
    }
  });
  const std::vector<Word> sums = ranks.gather_one(sum);
  return std::accumulate(sums.begin(), sums.end(), bytes);
}

}  // namespace maxton::io
