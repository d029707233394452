#include "solver/nbody/state.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>
#include <type_traits>

#include "solver/nbody/share.hpp"

namespace maxton::nbody {
namespace {

/// A table with a row for each body. Every rank saves some of the rows, and loads them all.
void transfer_rows(Archive& archive, const Ranks& ranks, const std::string& name,
                   std::span<double> values, std::int64_t width) {
  const std::int64_t rows = std::ssize(values) / width;
  const Share share = archive.is_loading() ? Share{} : share_of(ranks);
  const auto [first, end] = share.of(rows);
  archive.block(name, {{rows, width}, {first, 0}, {end - first, width}},
                values.subspan(first * width, (end - first) * width));
}

template <class Quantity>
void transfer_quantity(Archive& archive, const Ranks& ranks, const std::string& name,
                       std::vector<Body>& bodies, Quantity Body::* quantity) {
  constexpr std::size_t kWidth = std::is_same_v<Quantity, Vec3> ? 3 : 1;
  using Row = std::array<double, kWidth>;
  std::vector<double> values(bodies.size() * kWidth);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    std::ranges::copy(std::bit_cast<Row>(bodies[i].*quantity), &values[i * kWidth]);
  }
  transfer_rows(archive, ranks, name, values, kWidth);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    Row row{};
    std::copy_n(&values[i * kWidth], kWidth, row.begin());
    bodies[i].*quantity = std::bit_cast<Quantity>(row);
  }
}

/// Refuses anything but a permutation, as the integrators index by it unchecked.
std::vector<int> order_from(std::span<const double> ids) {
  std::vector<bool> is_placed(ids.size());
  std::vector<int> order;
  order.reserve(ids.size());
  for (const double id : ids) {
    const bool is_body = id >= 0 && id < static_cast<double>(ids.size());
    if (!is_body || is_placed[static_cast<int>(id)]) {
      throw std::runtime_error("the checkpoint is damaged: its order of the bodies is incomplete");
    }
    is_placed[order.emplace_back(static_cast<int>(id))] = true;
  }
  return order;
}

}  // namespace

void transfer_run(Archive& archive, const Ranks& ranks, const Gravity& gravity, RunState& state,
                  std::vector<Body>& bodies) {
  archive.value("steps", state.steps);
  archive.value("frames_sent", state.frames_sent);
  for (int axis = 0; axis < 3; ++axis) {
    archive.value(std::string("origin/") + "xyz"[axis], state.origin[axis]);
  }
  state.diagnostics.transfer(archive);

  transfer_quantity(archive, ranks, "bodies/mass", bodies, &Body::mass);
  transfer_quantity(archive, ranks, "bodies/position", bodies, &Body::position);
  transfer_quantity(archive, ranks, "bodies/velocity", bodies, &Body::velocity);
  transfer_quantity(archive, ranks, "bodies/acceleration", bodies, &Body::acceleration);

  double per_length = state.layout.units.per_length;
  std::vector<double> order(state.layout.order.begin(), state.layout.order.end());
  archive.value("layout/per_length", per_length);
  transfer_rows(archive, ranks, "layout/order", order, 1);
  if (archive.is_loading()) state.layout = lay_out(bodies, gravity, per_length, order_from(order));
}

}  // namespace maxton::nbody
