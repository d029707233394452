#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>

#include "io/config/config.hpp"
#include "io/config/csv_syntax.hpp"
#include "io/config/text.hpp"
#include "io/materials/formulas.hpp"
#include "io/materials/optical_data.hpp"

namespace maxton::io {
namespace {

class PageReader {
 public:
  explicit PageReader(const std::filesystem::path& file) : file_(file.string()) {}

  OpticalData read() {
    try {
      std::string text = read_text(file_);
      if (!text.contains('\n')) std::ranges::replace(text, '\r', '\n');
      const YAML::Node page = YAML::Load(text);
      // Only DATA: formulas elsewhere give other things, such as dn/dT.
      if (!page.IsMap() || !page["DATA"] || !page["DATA"].IsSequence()) {
        fail(0, "has no list headed DATA; give a material's page from refractiveindex.info");
      }
      for (const YAML::Node& entry : page["DATA"]) read_entry(entry);
    } catch (const YAML::Exception& error) {
      fail(error.mark.line, fmt::format("is not valid YAML: {}", error.msg));
    }
    if (!n_)
      fail(0,
           fmt::format("gives {}; choose a page that has the index n", k_ ? "only k" : "no index"));
    return {*n_, k_};
  }

 private:
  void read_entry(const YAML::Node& entry) {
    line_ = entry.Mark().line;
    const std::string type = lower_case(trim(text_of(entry, "type")));
    constexpr std::string_view kFormula = "formula ";
    const int formula = type.starts_with(kFormula)
                            ? parse_all<int>(trim(type.substr(kFormula.size()))).value_or(0)
                            : 0;
    if (formula >= 1 && formula <= std::ssize(kCoefficientCounts)) {
      keep(n_, read_formula(entry, formula));
      has_formula_ = true;
    } else if (type == "tabulated nk") {
      // A formula before it only sums the table up.
      if (!k_ && has_formula_) n_.reset();
      keep(n_, read_column(entry, 1, 3));
      keep(k_, read_column(entry, 2, 3));
    } else if (type == "tabulated n" || type == "tabulated k") {
      keep(type.ends_with('n') ? n_ : k_, read_column(entry, 1, 2));
    } else if (type == "tabulated n2") {
      fail(line_, "gives the nonlinear index n2; choose a page that has the index n");
    } else {
      fail(line_,
           fmt::format(
               "unknown type \"{}\"; use tabulated nk, tabulated n, tabulated k, or formula 1 to 9",
               type));
    }
  }

  void keep(std::optional<Curve>& slot, Curve curve) const {
    if (slot)
      fail(line_, fmt::format("gives {} a second time; keep one entry", &slot == &n_ ? 'n' : 'k'));
    slot = std::move(curve);
  }

  [[nodiscard]] Curve read_formula(const YAML::Node& entry, int formula) const {
    const std::vector given = numbers_in(text_of(entry, "coefficients"), line_);
    const std::size_t most = kCoefficientCounts.at(formula - 1);
    if (given.empty() || given.size() > most) {
      fail(line_, fmt::format("formula {} takes 1 to {} coefficients, not {}", formula, most,
                              given.size()));
    }
    Coefficients coefficients{};
    std::ranges::copy(given, coefficients.begin() + 1);
    // Older pages use the shorter name.
    const std::vector range =
        numbers_in(text_of(entry, entry["range"] ? "range" : "wavelength_range"), line_);
    if (range.size() != 2 || range[0] <= 0 || range[1] <= 0) {
      fail(line_, "wavelength_range must be two wavelengths above 0, in µm");
    }
    const auto [shortest, longest] = std::ranges::minmax(range);
    return {{shortest * kMicrometre, longest * kMicrometre}, [=](double wavelength) {
              return index_by_formula(formula, coefficients, wavelength / kMicrometre);
            }};
  }

  [[nodiscard]] Curve read_column(const YAML::Node& entry, std::size_t column,
                                  std::size_t width) const {
    const std::string text = text_of(entry, "data");
    int line = entry["data"].Mark().line;
    Samples samples;
    for (const std::string_view row : split(text, '\n')) {
      ++line;
      if (row.empty() || is_comment(row)) continue;
      const std::vector numbers = numbers_in(row, line);
      if (numbers.size() != width) {
        fail(line, fmt::format("the row has {} numbers, but its table's type needs {}",
                               numbers.size(), width));
      }
      if (numbers[0] <= 0) fail(line, "the wavelength must be above 0, in µm");
      samples.emplace_back(numbers[0], numbers[column]);
    }
    if (samples.empty()) fail(line_, "the table has no rows; add at least one");
    return curve_through(std::move(samples), kMicrometre);
  }

  [[nodiscard]] std::string text_of(const YAML::Node& entry, const char* key) const {
    if (!entry.IsMap() || !entry[key] || !entry[key].IsScalar()) {
      fail(line_, fmt::format("the entry needs a line \"{}:\" with its value as plain text", key));
    }
    return entry[key].Scalar();
  }

  [[nodiscard]] std::vector<double> numbers_in(std::string_view text, int line) const {
    std::vector<double> numbers;
    Words cells;
    for (const std::string_view part : split(text, '\n')) {
      if (part.empty()) continue;
      split_cells(part, ' ', cells);
      for (const std::string_view cell : cells) {
        const std::optional number = parse_number(cell);
        if (!number || !std::isfinite(*number)) {
          fail(line,
               fmt::format("\"{}\" is not a number; write numbers with spaces between them", cell));
        }
        numbers.push_back(*number);
      }
    }
    return numbers;
  }

  /// Lines count from 0.
  [[noreturn]] void fail(int line, std::string_view problem) const {
    throw InputError(fmt::format("{}:{}: {}", file_, std::max(line, 0) + 1, problem));
  }

  std::string file_;
  /// Of the entry being read.
  int line_ = 0;
  bool has_formula_ = false;
  std::optional<Curve> n_;
  std::optional<Curve> k_;
};

}  // namespace

OpticalData read_database_page(const std::filesystem::path& file) {
  return PageReader(file).read();
}

}  // namespace maxton::io
