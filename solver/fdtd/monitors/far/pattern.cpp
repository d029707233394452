#include "solver/fdtd/monitors/far/pattern.hpp"

#include <numbers>

#include "solver/core/constants.hpp"
#include "solver/fdtd/media/media.hpp"

namespace maxton::fdtd {
namespace {

using Complex = std::complex<double>;

constexpr double kPi = std::numbers::pi;

/// The terms of a series that give exp(ix cos t) to about 1e-6, for x up to `phase`.
int terms_for(double phase) {
  return static_cast<int>(std::ceil(1.1 * phase + 4 * std::cbrt(phase))) + 4;
}

struct Panel {
  double from = 0;
  double to = 0;
  double integral = 0;
  double error = 0;
};

/// By the Gauss-Kronrod rule of 15 points.
Panel panel_of(const std::function<double(double)>& function, double from, double to) {
  constexpr std::array kPoints = {0.0,          0.2077849550, 0.4058451514, 0.5860872355,
                                  0.7415311856, 0.8648644234, 0.9491079123, 0.9914553711};
  constexpr std::array kWeights = {0.2094821411, 0.2044329401, 0.1903505781, 0.1690047266,
                                   0.1406532597, 0.1047900103, 0.0630920926, 0.0229353220};
  constexpr std::array kGaussWeights = {0.4179591837, 0.3818300505, 0.2797053915, 0.1294849662};
  const double half = (to - from) / 2;
  double fine = 0;
  double rough = 0;
  for (std::size_t i = 0; i < kPoints.size(); ++i) {
    const double pair = function(from + half * (1 - kPoints[i])) +
                        (i > 0 ? function(from + half * (1 + kPoints[i])) : 0);
    fine += kWeights[i] * pair;
    if (i % 2 == 0) rough += kGaussWeights[i / 2] * pair;
  }
  return {from, to, half * fine, half * std::abs(fine - rough)};
}

/// From 0 to π, in an even number of panels at first. It finds the kink at a critical angle, and
/// the narrow cone of a leaky wave.
double integrate(const std::function<double(double)>& function, int first_panels) {
  constexpr double kTolerance = 1e-4;
  constexpr int kMostSplits = 200;
  std::vector<Panel> panels;
  panels.reserve(first_panels);
  for (int i = 0; i < first_panels; ++i) {
    panels.push_back(panel_of(function, kPi * i / first_panels, kPi * (i + 1) / first_panels));
  }
  for (int splits = 0;; ++splits) {
    Panel all;
    for (const Panel& panel : panels) {
      all.integral += panel.integral;
      all.error += panel.error;
    }
    if (!(all.error > kTolerance * all.integral) || splits == kMostSplits) return all.integral;
    Panel& worst = *std::ranges::max_element(panels, {}, &Panel::error);
    const double middle = (worst.from + worst.to) / 2;
    const Panel upper = panel_of(function, middle, worst.to);
    worst = panel_of(function, worst.from, middle);
    panels.push_back(upper);
  }
}

}  // namespace

Eigen::MatrixXd Pattern::Spread::weights(const Eigen::ArrayXd& wanted) const {
  // The barycentric formula, which is stable however near to a point it gets.
  constexpr double kNearest = 1e-200;
  const Eigen::Index count = wavenumbers.size();
  Eigen::MatrixXd weights(count, wanted.size());
  for (Eigen::Index column = 0; column < wanted.size(); ++column) {
    for (Eigen::Index i = 0; i < count; ++i) {
      const double gap = wanted[column] - wavenumbers[i];
      weights(i, column) = (i % 2 == 0 ? 1 : -1) * (i == 0 || i == count - 1 ? 0.5 : 1) /
                           (gap != 0 ? gap : kNearest);
    }
    weights.col(column) /= weights.col(column).sum();
  }
  return weights;
}

Pattern::Pattern(const Media& media, const NearBox& box, const Phasors& at)
    : grid_(media.grid()),
      box_(box),
      frequency_(at.frequency),
      surroundings_(media, box, at.frequency) {
  const double highest = surroundings_.highest_wavenumber();
  for (const int which : {0, 1}) {
    const int axis = box.along(which);
    const int count = axis == box.flat() ? 1 : terms_for(highest * box.reach(axis));
    Spread& spread = spreads_[which];
    spread.wavenumbers = Eigen::ArrayXd::Zero(count);
    if (count > 1) spread.wavenumbers = highest * Eigen::ArrayXd::LinSpaced(count, 0, kPi).cos();
    spread.waves.fill(Eigen::MatrixXcd(count, box.nodes(axis).size()));
    for (int i = 0; i < count; ++i) {
      const LineWave wave = wave_along(grid_, box, axis, spread.wavenumbers[i]);
      for (const int staggered : {0, 1}) spread.waves[staggered].row(i) = wave.of(staggered != 0);
    }
  }
  // The overlap is the flux of E × H' - E' × H, where the primes mark the arriving wave.
  for (int i = 0; i < std::ssize(box.strips()); ++i) {
    const Strip& strip = box.strips()[i];
    add_sheet(strip, strip.magnetic, at.of(2 * i), 1 / kVacuumImpedance);
    add_sheet(strip, strip.electric, at.of(2 * i + 1), -1);
  }
}

Eigen::Block<const Eigen::MatrixXcd, -1, -1, true> Pattern::waves_on(const Sheet& sheet,
                                                                     int which) const {
  const int axis = box_.along(which);
  return spreads_[which].waves[is_staggered(sheet.component, axis) ? 1 : 0].middleCols(
      sheet.cells[axis].begin, sheet.cells[axis].size());
}

void Pattern::add_sheet(const Strip& strip, const Patch& facing, const PatchValues& values,
                        double unit) {
  Sheet& sheet = sheets_.emplace_back(facing.component);
  IndexBox places;
  for (int a = 0; a < 3; ++a) {
    sheet.cells[a] = facing.cells[a].moved(-box_.nodes(a).begin);
    places[a] = {0, facing.cells[a].size()};
  }
  const int across = 3 - strip.electric.component % 3 - strip.magnetic.component % 3;
  if (across != box_.normal()) sheet.across = across == box_.along(0) ? 0 : 1;
  const int first = sheet.across == 0 ? 1 : 0;
  const int rows = box_.along(first);
  const int columns = 3 - across - rows;
  Eigen::MatrixXcd weighted(places[rows].size(), places[columns].size());
  auto next = values.begin();
  for_each_index(places, [&](const Index3& place) {
    const auto& [x, y, z] = strip.weights;
    weighted(place[rows], place[columns]) =
        *next++ * (unit * x[place[0]] * y[place[1]] * z[place[2]]);
  });
  sheet.sums = waves_on(sheet, first) * weighted;
  if (!sheet.across) sheet.sums *= waves_on(sheet, 1).transpose();
}

Pattern::Fields Pattern::on(const Ring& ring, const Eigen::ArrayXd& azimuths) const {
  Fields fields = Fields::Zero(azimuths.size(), 2);
  const Surroundings::HalfSpace& home = surroundings_.half_space(ring.side);
  if (!home.is_clear) return fields;
  const std::array<Eigen::ArrayXd, 2> outwards = {azimuths.cos(), azimuths.sin()};
  const std::array<Eigen::ArrayXd, 2> round = {-outwards[1], outwards[0]};
  const double along = -surroundings_.wavenumber(ring.side) * ring.sine;
  const std::array weights = {spreads_[0].weights(along * outwards[0]),
                              spreads_[1].weights(along * outwards[1])};
  const auto interpolated = [&](const Eigen::VectorXcd& sums, int which) -> Eigen::ArrayXcd {
    return weights[which].transpose() * sums;
  };
  const std::array profiles = surroundings_.arriving(ring);
  const int normal = box_.normal();
  for (const Sheet& sheet : sheets_) {
    const bool is_magnetic = sheet.component >= kMagnetic;
    const int axis = sheet.component % 3;
    const Eigen::ArrayXcd shared =
        sheet.across ? interpolated(waves_on(sheet, *sheet.across), *sheet.across)
                     : (Eigen::MatrixXcd(sheet.sums * weights[1]).array() * weights[0].array())
                           .colwise()
                           .sum()
                           .transpose()
                           .eval();
    for (const int wave : {0, 1}) {
      const bool lies_round = is_magnetic == (wave == 1);
      if (axis == normal && lies_round) continue;
      const Profile& profile = profiles[wave];
      const auto factors = (axis == normal ? profile.upright : profile.level.of(is_magnetic))
                               .segment(sheet.cells[normal].begin, sheet.cells[normal].size());
      Eigen::ArrayXcd overlap = shared;
      if (sheet.across) {
        overlap *= interpolated(sheet.sums * factors, 1 - *sheet.across);
      } else {
        overlap *= factors[0];
      }
      if (axis != normal) overlap *= (lies_round ? round : outwards)[axis == box_.along(0) ? 0 : 1];
      fields.col(wave) += overlap.matrix();
    }
  }

  const double wavenumber = 2 * kPi * frequency_ / kLightSpeed * home.index;
  Complex green = 1 / (4 * kPi);
  if (const std::optional<int> flat = box_.flat()) {
    green = std::polar(1 / std::sqrt(8 * kPi * wavenumber), kPi / 4) / grid_.axes[*flat].width(0);
  }
  const Complex factor =
      Complex(0, wavenumber / home.index * kVacuumImpedance * home.permeability) * green;
  for (Eigen::Index i = 0; i < azimuths.size(); ++i) {
    double ahead = 0;
    bool is_behind_wall = false;
    for (const int which : {0, 1}) {
      const Axis& axis = grid_.axes[box_.along(which)];
      const double part = ring.sine * outwards[which][i];
      if (axis.flat()) continue;
      ahead += part * axis.position(box_.anchor(box_.along(which)));
      is_behind_wall |= std::abs(part) > kSnapTolerance && !is_open(axis, part > 0 ? 1 : 0);
    }
    fields.row(i) *= is_behind_wall ? 0 : factor * std::polar(1.0, -wavenumber * ahead);
  }
  return fields;
}

double Pattern::intensity_factor(int side) const {
  const Surroundings::HalfSpace& home = surroundings_.half_space(side);
  return home.index / (2 * kVacuumImpedance * home.permeability);
}

double Pattern::power_in(const Ring& ring) const {
  if (const std::optional<int> flat = box_.flat()) {
    const double first = flat == box_.along(0) ? kPi / 2 : 0;
    return intensity_factor(ring.side) * on(ring, Eigen::Array2d(first, first + kPi)).squaredNorm();
  }
  const double reach = std::hypot(box_.reach(box_.along(0)), box_.reach(box_.along(1)));
  // No azimuth lies along a wall, so those before it count as if the whole ring did.
  const int count =
      round_up(2 * terms_for(surroundings_.wavenumber(ring.side) * ring.sine * reach), 4);
  const double step = 2 * kPi / count;
  return intensity_factor(ring.side) * ring.sine * step *
         on(ring, Eigen::ArrayXd::LinSpaced(count, step / 2, 2 * kPi - step / 2)).squaredNorm();
}

double Pattern::power() const {
  constexpr double kPhasePerPanel = 10;
  const double phase =
      surroundings_.highest_wavenumber() * std::hypot(box_.reach(0), box_.reach(1), box_.reach(2));
  return integrate(
      [&](double angle) {
        return power_in({angle < kPi / 2 ? 1 : 0, std::sin(angle), std::abs(std::cos(angle))});
      },
      2 * (1 + static_cast<int>(phase / kPhasePerPanel)));
}

}  // namespace maxton::fdtd
