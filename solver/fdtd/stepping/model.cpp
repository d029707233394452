#include "solver/fdtd/stepping/model.hpp"

#include <utility>

#include "solver/fdtd/stepping/derivatives.hpp"

namespace maxton::fdtd {
namespace {

/// The tables run on past the stored cells, where a sweep's first and last stages look.
Range table_range(const Domain& domain, int axis) {
  return domain.stored[axis].grown(kBrickWidth).aligned(kBrickWidth);
}

template <class Real, class CoefficientsAt>
Buffer<Real> tabulate(Range range, const CoefficientsAt& coefficients_at) {
  const std::size_t length = range.size();
  Buffer<Real> table(Memory::host, 3 * length);
  for (int i = 0; i < range.size(); ++i) {
    const auto [scale, decay, gain] = coefficients_at(range.begin + i);
    table.data()[i] = static_cast<Real>(scale);
    table.data()[length + i] = static_cast<Real>(decay);
    table.data()[2 * length + i] = static_cast<Real>(gain);
  }
  return table;
}

}  // namespace

template <class Real>
Model<Real>::Model(const Scene& scene, const Grid& grid, const Media& media, const Domain& domain,
                   std::span<const DriveTerm> terms, const Columns& recorded)
    : domain_(domain),
      media_(media, domain.stored, domain.corners),
      sparse_(std::exchange(media_.finds, {}), media, grid, domain, recorded),
      drive_(terms, grid, domain, [this](const YeeValue& value) { return gain_of(value); }),
      sites_(domain, drive_.driven(), recorded),
      record_columns_(recorded.size()) {
  for (int axis = 0; axis < 3; ++axis) {
    const AxisProfile profile(scene, grid, axis);
    const Range range = table_range(domain, axis);
    of_e_[axis] = tabulate<Real>(range, [&](int index) { return profile.in_cell(index); });
    of_h_[axis] = tabulate<Real>(range, [&](int index) { return profile.on_node(index); });
  }
}

template <class Real>
double Model<Real>::gain_of(const YeeValue& value) const {
  if (value.component >= kMagnetic && !media_.faces) return 1;
  const Bricks<Real>& bricks = value.component < kMagnetic ? media_.edges : *media_.faces;
  return bricks.view().at(value.cell)[gain_at(value.component % 3)];
}

template <class Real>
Derivative<Real> Model<Real>::derivative(int axis, const Real* table) const {
  const Range range = table_range(domain_, axis);
  const std::size_t length = range.size();
  const Real* zero = table - range.begin;
  return {zero, zero + length, zero + 2 * length};
}

template class Model<float>;
template class Model<double>;

}  // namespace maxton::fdtd
