#include "io/materials/line_search.hpp"

#include <algorithm>

namespace maxton::io {
namespace {

using Eigen::Index;

/// How far from the band a rate may lie. Beyond, it would only cost precision.
constexpr double kFarthestResonance = 20;
constexpr double kFarthestDamping = 100;
constexpr int kStarts = 4;
constexpr int kTrialSteps = 10;
constexpr int kFinalSteps = 60;

bool is_driven(const Line& line, const Limits& limits) {
  return line.resonance > limits.quiet_below && line.resonance < limits.quiet_above;
}

double least_damping(double resonance, const Limits& limits) {
  // The nearer the band a line is, the more loss its damping makes there.
  return limits.least_loss * std::abs(resonance - std::clamp(resonance, limits.low, limits.high));
}

Line mirrored(const Line& line) { return {line.resonance, -line.damping}; }

/// The nearest line that is allowed, on the way from one that is.
Line confined(Line line, const Line& from, const Limits& limits) {
  if (from.damping < 0) return mirrored(confined(mirrored(line), mirrored(from), limits));
  line.resonance = std::min(line.resonance, kFarthestResonance * limits.high);
  line.damping = std::clamp(line.damping, least_damping(line.resonance, limits),
                            kFarthestDamping * limits.high);
  if (!is_driven(line, limits)) return line;
  if (is_driven(from, limits) || from.damping >= limits.least_width * from.resonance) {
    line.damping = std::max(line.damping, limits.least_width * line.resonance);
  } else {
    line.resonance = from.resonance < limits.low ? limits.quiet_below : limits.quiet_above;
  }
  return line;
}

/// Where the data leave a choice, small tolls pick what behaves best outside the band.
double cost_of(const PoleSum& sum, const Limits& limits) {
  constexpr double kToll = 1e-8;
  double cost = sum.misfit();
  for (const Line& line : sum.lines()) {
    if (line.resonance > 0) cost += kToll;

    if (is_driven(line, limits)) cost += 4 * kToll;
  }
  return cost;
}

std::vector<Line> candidates(const PoleSum& sum, const Limits& limits) {
  constexpr int kInBand = 12;
  const auto spread = [](double from, double to, int step) {
    return from * std::pow(to / from, 1.0 * step / kInBand);
  };
  std::vector<double> resonances = {sum.worst_frequency(), limits.quiet_below, limits.quiet_above};
  for (const double factor : {1.1, 1.25, 1.6, 2.2, 3.5, 7.0}) {
    resonances.insert(resonances.end(), {limits.low / factor, limits.high * factor});
  }
  for (int i = 0; i <= kInBand; ++i) resonances.push_back(spread(limits.low, limits.high, i));

  std::vector<Line> lines = {{0, least_damping(0, limits)}};
  for (const double resonance : resonances) {
    if (!is_driven({resonance}, limits))
      lines.push_back({resonance, least_damping(resonance, limits)});
    if (limits.transparent) continue;
    for (const double width : {0.0, 0.04, 0.15, 0.6}) {
      lines.push_back(
          {resonance, resonance * (limits.least_width + width) + least_damping(resonance, limits)});
    }
  }
  for (int i = 0; i <= kInBand && !limits.transparent; ++i) {
    lines.push_back({.damping = spread(limits.low / 50, limits.high * 10, i)});
  }
  for (std::size_t i = lines.size(); i-- > 0 && !limits.causal;) {
    if (lines[i].damping > 0) lines.push_back(mirrored(lines[i]));
  }
  return lines;
}

/// A rate of 0 stays 0.
std::vector<Line> stepped(std::vector<Line> lines, const Eigen::VectorXd& step,
                          const Limits& limits) {
  Index i = 0;
  for (Line& line : lines) {
    const double resonance = line.resonance * std::exp(std::clamp(step[i++], -1.0, 1.0));
    const double damping = line.damping * std::exp(std::clamp(step[i++], -2.0, 2.0));
    line = confined({resonance, damping}, line, limits);
  }
  return lines;
}

/// Leaves out of the equations each rate that presses against a limit.
void hold_at_limits(PoleSum::Equations& equations, const std::vector<Line>& lines,
                    const Limits& limits) {
  constexpr double kNudge = 1e-6;
  for (Index i = 0; i < equations.downhill.size(); ++i) {
    const Line& line = lines[i / 2];
    double Line::* rate = i % 2 == 0 ? &Line::resonance : &Line::damping;
    Line nudged = line;
    nudged.*rate *= 1 + std::copysign(kNudge, equations.downhill[i]);
    if (confined(nudged, line, limits).*rate == nudged.*rate) continue;
    equations.curvature.row(i).setZero();
    equations.curvature.col(i).setZero();
    equations.downhill[i] = 0;
  }
}

/// Levenberg and Marquardt's method.
PoleSum refined(PoleSum sum, const Limits& limits, int steps) {
  constexpr double kMostCaution = 1e6;
  constexpr double kLeastGain = 2e-4;
  double caution = 0.1;
  for (int step = 0; step < steps; ++step) {
    PoleSum::Equations equations = sum.linearised();
    hold_at_limits(equations, sum.lines(), limits);
    const double before = sum.misfit();
    while (sum.misfit() >= before && caution < kMostCaution) {
      Eigen::MatrixXd curvature = equations.curvature;
      curvature.diagonal().array() += caution * before;
      const Eigen::LLT<Eigen::MatrixXd> factors(curvature);
      caution *= 6;
      if (factors.info() != Eigen::Success) continue;
      PoleSum moved = sum.moved_to(stepped(sum.lines(), factors.solve(equations.downhill), limits));
      if (moved.misfit() < before) sum = std::move(moved);
    }
    caution /= 24;
    if (sum.misfit() >= before * (1 - kLeastGain)) break;
  }
  return sum;
}

bool are_alike(const Line& a, const Line& b) {
  const auto within = [](double x, double y, double factor) {
    return x == y || (x <= factor * y && y <= factor * x);
  };
  return within(a.resonance, b.resonance, 1.15) && within(a.damping, b.damping, 20);
}

}  // namespace

PoleSum add_best_line(const PoleSum& sum, const Limits& limits) {
  std::vector<std::pair<double, Line>> ranked;
  for (const Line& line : candidates(sum, limits))
    ranked.emplace_back(cost_of(sum.with(line), limits), line);
  std::ranges::stable_sort(ranked, {}, &std::pair<double, Line>::first);

  std::vector<PoleSum> trials;
  while (!ranked.empty() && trials.size() < kStarts) {
    const Line start = ranked.front().second;
    trials.push_back(refined(sum.with(start), limits, kTrialSteps));
    std::erase_if(ranked, [&](const auto& other) { return are_alike(other.second, start); });
  }
  const auto cost = [&](const PoleSum& trial) { return cost_of(trial, limits); };
  return refined(*std::ranges::min_element(trials, {}, cost), limits, kFinalSteps);
}

}  // namespace maxton::io
