#include "solver/fdtd/grading/size_field.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

namespace maxton::fdtd {
namespace {

/// The parts of the spans that lie on the axis, in order and each once.
std::vector<Span> on_axis(const Span& whole, bool periodic, const std::vector<Span>& spans) {
  const double period = whole.to - whole.from;
  std::vector<Span> parts = {whole};
  const auto add = [&](double from, double to, double width) {
    if (to < whole.from || from > whole.to || width >= whole.width) return;
    parts.push_back({std::max(from, whole.from), std::min(to, whole.to), width});
  };
  for (const auto& [from, to, width] : spans) {
    if (!periodic) {
      add(from, to, width);
    } else if (to - from >= period) {
      add(whole.from, whole.to, width);
    } else {
      const double shift = std::floor((from - whole.from) / period) * period;
      add(from - shift, to - shift, width);
      add(from - shift - period, to - shift - period, width);
    }
  }
  std::ranges::sort(parts);
  parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
  return parts;
}

/// An end of a span, with the narrowest span on it and the narrowest just after it.
struct Step {
  double position;
  double on;
  double after;
};

std::vector<Step> steps_of(const std::vector<Span>& spans) {
  std::vector<double> ends;
  for (const Span& span : spans) ends.insert(ends.end(), {span.from, span.to});
  std::ranges::sort(ends);
  ends.erase(std::unique(ends.begin(), ends.end()), ends.end());

  const auto is_wider = [](const Span& a, const Span& b) { return a.width > b.width; };
  std::priority_queue<Span, std::vector<Span>, decltype(is_wider)> begun;
  std::vector<Step> steps;
  auto next = spans.begin();
  for (const double position : ends) {
    for (; next != spans.end() && next->from <= position; ++next) begun.push(*next);
    const double on = begun.top().width;
    while (!begun.empty() && begun.top().to <= position) begun.pop();
    steps.push_back({position, on, begun.empty() ? on : begun.top().width});
  }
  return steps;
}

void limit_growth(std::vector<Step>& steps, bool periodic, double growth) {
  const auto limit = [&](Step& step, const Step& by) {
    step.on = std::min(step.on, by.on + growth * std::abs(step.position - by.position));
  };
  for (int round = 0; round < (periodic ? 2 : 1); ++round) {
    if (round > 0) steps.front().on = steps.back().on = std::min(steps.front().on, steps.back().on);
    for (std::size_t i = 1; i < steps.size(); ++i) limit(steps[i], steps[i - 1]);
    for (std::size_t i = steps.size() - 1; i > 0; --i) limit(steps[i - 1], steps[i]);
  }
}

/// log(1 + x) / x and its like, which are 1 at 0.
double over(double value, double x) { return x == 0 ? 1 : value / x; }

double cells_along(double length, double first_width, double last_width) {
  const double rise = last_width / first_width - 1;
  return length / first_width * over(std::log1p(rise), rise);
}

}  // namespace

SizeField::SizeField(const Span& whole, bool periodic, double growth,
                     const std::vector<Span>& spans) {
  std::vector<Step> steps = steps_of(on_axis(whole, periodic, spans));
  limit_growth(steps, periodic, growth);
  knots_.push_back({whole.from, steps.front().on, 0});
  for (std::size_t i = 1; i < steps.size(); ++i) {
    const Step& low = steps[i - 1];
    const Step& high = steps[i];
    // The width rises from both ends, until the two meet or reach the limit between them.
    const double peak =
        std::min(low.after, (low.on + high.on + growth * (high.position - low.position)) / 2);
    for (const double position :
         {low.position + (peak - low.on) / growth, high.position - (peak - high.on) / growth}) {
      if (position > knots_.back().position && position < high.position) add_knot(position, peak);
    }
    add_knot(high.position, high.on);
  }
}

void SizeField::add_knot(double position, double width) {
  const Knot last = knots_.back();
  knots_.push_back(
      {position, width, last.cells + cells_along(position - last.position, last.width, width)});
}

const SizeField::Knot* SizeField::piece_at(double value, double Knot::* member) const {
  return &*std::ranges::upper_bound(knots_.begin() + 1, knots_.end() - 1, value, {}, member) - 1;
}

double SizeField::at(double position) const {
  const Knot* piece = piece_at(position, &Knot::position);
  const double share = (position - piece->position) / (piece[1].position - piece->position);
  return std::lerp(piece->width, piece[1].width, std::clamp(share, 0.0, 1.0));
}

double SizeField::finest() const { return std::ranges::min(knots_, {}, &Knot::width).width; }

double SizeField::cells_to(double position) const {
  const Knot* piece = piece_at(position, &Knot::position);
  return piece->cells + cells_along(position - piece->position, piece->width, at(position));
}

double SizeField::position_of(double cells) const {
  const Knot* piece = piece_at(cells, &Knot::cells);
  const double slope = (piece[1].width - piece->width) / (piece[1].position - piece->position);
  const double rest = cells - piece->cells;
  return piece->position + piece->width * rest * over(std::expm1(slope * rest), slope * rest);
}

bool SizeField::is_symmetric() const {
  constexpr double kRounding = 1e-6;
  const double ends = knots_.front().position + knots_.back().position;
  return std::ranges::all_of(knots_, [&](const Knot& knot) {
    return std::abs(at(ends - knot.position) - knot.width) <= kRounding * knot.width;
  });
}

}  // namespace maxton::fdtd
