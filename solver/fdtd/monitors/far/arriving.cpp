#include "solver/fdtd/monitors/far/arriving.hpp"

#include <numbers>

#include "solver/core/constants.hpp"
#include "solver/fdtd/media/media.hpp"

namespace maxton::fdtd {
namespace {

using Complex = std::complex<double>;

constexpr Complex kI{0, 1};
/// A permittivity whose imaginary part is a smaller share than this counts as lossless.
constexpr double kFaintLoss = 2e-3;
/// A wave exactly along the layers cannot be told from its reflection.
constexpr double kLeastCosine = 1e-6;

/// The two parts of a wave, at one node.
struct State {
  Complex e;
  Complex g;
};

/// Solves ∂e = i rates.cells g and ∂g = i rates.nodes e, for e at the nodes and g in the cells.
class Line {
 public:
  Line(const Axis& axis, Range nodes, LineWave rates)
      : axis_(axis),
        first_(nodes.begin),
        rates_(std::move(rates)),
        wave_{Eigen::VectorXcd::Zero(nodes.size()), Eigen::VectorXcd::Zero(nodes.size())} {}

  /// Fills in the wave between two nodes, and returns its state at the second.
  State march(State state, int from, int to) {
    const int step = to > from ? 1 : -1;
    wave_.nodes[from - first_] = state.e;
    for (int node = from; node != to; node += step) {
      const int cell = std::min(node, node + step);
      const Complex turn = kI * (step * axis_.width(cell));
      const Complex g = state.g + turn * 0.5 * rates_.nodes[node - first_] * state.e;
      state.e += turn * rates_.cells[cell - first_] * g;
      state.g = g + turn * 0.5 * rates_.nodes[node + step - first_] * state.e;
      wave_.cells[cell - first_] = g;
      wave_.nodes[node + step - first_] = state.e;
      // On its way out of a thick metal a wave outgrows any number.
      constexpr double kHuge = 1e100;
      if (std::norm(state.e) < kHuge) continue;
      scale(1 / std::sqrt(kHuge));
      state = {state.e / std::sqrt(kHuge), state.g / std::sqrt(kHuge)};
    }
    return state;
  }

  /// A wave that goes one way only, in the medium of a cell beside a node.
  [[nodiscard]] State going(int direction, int node) const {
    const int cell = direction > 0 ? node - 1 : node;
    const Complex rate = rates_.cells[cell - first_];
    Complex wavenumber = std::sqrt(rate * rates_.nodes[node - first_]);
    if (wavenumber.imag() < 0) wavenumber = -wavenumber;
    if (wavenumber == 0.0) return rate == 0.0 ? State{0, 1} : State{1, 0};
    const Complex half_cell = wavenumber * (axis_.width(cell) / 2);
    return {1, 1.0 * direction * wavenumber / rate * std::sqrt(1.0 - half_cell * half_cell)};
  }

  void scale(Complex factor) {
    wave_.nodes *= factor;
    wave_.cells *= factor;
  }
  [[nodiscard]] const LineWave& wave() const { return wave_; }

 private:
  const Axis& axis_;
  int first_;
  LineWave rates_;
  LineWave wave_;
};

bool is_finite(Complex value) { return std::isfinite(std::abs(value)); }

bool differ(Complex a, Complex b) { return std::abs(a - b) > kSnapTolerance * std::abs(a); }

}  // namespace

LineWave wave_along(const Grid& grid, const NearBox& box, int axis, double wavenumber) {
  const Axis& along = grid.axes[axis];
  const Range nodes = box.nodes(axis);
  const int anchor = box.anchor(axis);
  State start{1, std::sqrt(Complex(1 - std::pow(wavenumber * along.width(anchor) / 2, 2)))};
  if (std::ranges::contains(along.sides, Boundary::pec)) start = {0, 2.0 * start.g};
  if (std::ranges::contains(along.sides, Boundary::pmc)) start = {2, 0};
  const Eigen::VectorXcd rate = Eigen::VectorXcd::Constant(nodes.size(), wavenumber);
  Line line(along, nodes, {rate, rate});
  line.march(start, anchor, nodes.begin);
  line.march(start, anchor, nodes.end - 1);
  return line.wave();
}

Surroundings::Surroundings(const Media& media, const NearBox& box, double frequency)
    : axis_(media.grid().axes[box.normal()]),
      box_(box),
      nodes_(box.nodes(box.normal())),
      frequency_(frequency),
      vacuum_(2 * std::sin(std::numbers::pi * frequency * media.grid().time_step) /
              (kLightSpeed * media.grid().time_step)),
      level_{Eigen::VectorXcd(nodes_.size()), Eigen::VectorXcd(nodes_.size())},
      upright_inverse_(level_) {
  Index3 cell = box.bare_cell();
  const auto relative = [&](int component) {
    const Complex value = media.relative({cell, component}, frequency);
    return std::abs(value.imag()) < kFaintLoss * value.real() ? value.real() : value;
  };
  const auto level = [&](int field) {
    const Complex value = relative(field + box.along(0));
    if (is_finite(value) && differ(value, relative(field + box.along(1)))) is_isotropic_ = false;
    return value;
  };
  const auto inverse = [](Complex value) { return is_finite(value) ? 1.0 / value : 0; };
  for (int i = 0; i < nodes_.size(); ++i) {
    const int node = cell[box.normal()] = nodes_.begin + i;
    const Complex permittivity = level(kElectric);
    const Complex permeability = level(kMagnetic);
    const bool is_pec_wall = (node == 0 && axis_.sides[0] == Boundary::pec) ||
                             (node == axis_.cells && axis_.sides[1] == Boundary::pec);
    if (is_pec_wall || !is_finite(permittivity))
      shorted_ = {shorted_ ? (*shorted_)[0] : node, node};
    level_.nodes[i] = is_finite(permittivity) ? permittivity : 1;
    level_.cells[i] = is_finite(permeability) ? permeability : 1;
    upright_inverse_.nodes[i] = inverse(relative(kMagnetic + box.normal()));
    upright_inverse_.cells[i] = inverse(relative(kElectric + box.normal()));
  }
  for (const int side : {0, 1}) find_half_space(side);
}

void Surroundings::find_half_space(int side) {
  const int end = side == 0 ? 0 : nodes_.size() - 1;
  if (!is_open(axis_, side) || (shorted_ && (*shorted_)[side] == nodes_.begin + end)) return;
  const Complex permittivity = level_.nodes[end];
  const Complex permeability = level_.cells[end - side];
  half_spaces_[side] = {permittivity.imag() == 0 && permittivity.real() > 0,
                        std::sqrt(permittivity * permeability).real(), permeability.real()};
  if (half_spaces_[side].is_clear &&
      (differ(1, permeability * upright_inverse_.nodes[end]) ||
       differ(1, permittivity * upright_inverse_.cells[end - side]))) {
    is_isotropic_ = false;
  }
}

double Surroundings::highest_wavenumber() const {
  return std::max(half_spaces_[0].is_clear ? wavenumber(0) : 0,
                  half_spaces_[1].is_clear ? wavenumber(1) : 0);
}

std::array<Profile, 2> Surroundings::arriving(const Ring& ring) const {
  return {arriving(ring, false), arriving(ring, true)};
}

/// With g for -H in an s wave and H in a p wave, both obey the equations of a Line.
Profile Surroundings::arriving(const Ring& ring, bool is_p) const {
  const HalfSpace& home = half_spaces_[ring.side];
  const double cosine = std::max(ring.cosine, kLeastCosine);
  const double along_squared = std::pow(wavenumber(ring.side), 2) * (1 - cosine * cosine);
  LineWave rates{vacuum_ * level_.nodes, vacuum_ * level_.cells};
  (is_p ? rates.cells : rates.nodes) -= along_squared / vacuum_ * upright_inverse_.of(is_p);
  Line line(axis_, nodes_, std::move(rates));

  // It starts from where it ends, since there it goes one way only.
  const int direction = ring.side == 0 ? 1 : -1;
  const std::array ends = {nodes_.begin, nodes_.end - 1};
  const int last = shorted_ ? (*shorted_)[ring.side] : ends[1 - ring.side];
  const State leaving = shorted_                        ? State{0, 1}
                        : is_open(axis_, 1 - ring.side) ? line.going(direction, last)
                                                        : State{1, 0};
  const int anchor = box_.anchor(box_.normal(), ring.side);
  const State whole = line.march(leaving, last, anchor);
  line.march(whole, anchor, ends[ring.side]);

  const Complex incoming = (whole.e + whole.g / line.going(direction, anchor).g) / 2.0;
  const double phase = direction * 2 * std::numbers::pi * frequency_ / kLightSpeed * home.index *
                       cosine * axis_.position(anchor);
  line.scale(std::polar(1.0, phase) * (is_p ? -direction * cosine : 1) / incoming);

  Profile profile{line.wave(), {}};
  const double tilt = home.index * ring.sine;
  profile.upright =
      (is_p ? tilt : -tilt) * upright_inverse_.of(is_p).cwiseProduct(profile.level.of(is_p));
  if (!is_p) profile.level.cells *= -1;
  return profile;
}

}  // namespace maxton::fdtd
