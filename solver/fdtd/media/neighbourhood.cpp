#include "solver/fdtd/media/neighbourhood.hpp"

#include "solver/fdtd/geometry/vectors.hpp"

namespace maxton::fdtd {
namespace {

/// A sharp step into plasmonic metal has resonances that the true surface lacks. Averaging over
/// this many cells damps them.
constexpr double kPlasmonicSide = 1.8;
/// See plasmonic_node.
constexpr double kDifferenceWeight = 0.35;
/// With the edges' kWideShare, this leaves spheres the least first-order error.
constexpr double kSlantedNodeSide = 1.16;
/// Couplings fade towards the shortest waves, which set the time step. So they may take this much
/// more than an axis's share of the Courant limit.
constexpr double kCourantRoom = 1.5;

constexpr Vec3 kAnyDirection = {1.0 / 3, 1.0 / 3, 1.0 / 3};

Index3 moved(Index3 cell, int axis, int by) {
  cell[axis] += by;
  return cell;
}

template <class Memo, class Make>
const auto& recall(Memo& memo, std::size_t place, const Make& make) {
  if (memo.known[place] == nullptr) memo.known[place] = &memo.values.emplace_back(make());
  return *memo.known[place];
}

/// Equal branches share their memory.
void add_branch(const Branch& branch, EdgeMedium& sum) {
  const auto same_share = [](const auto& a, const auto& b) {
    return a.oscillator == b.oscillator && a.share == b.share;
  };
  for (Branch& known : sum.branches) {
    if (std::abs(known.permittivity / branch.permittivity - 1) < 1e-12 &&
        known.loss == branch.loss && std::ranges::equal(known.poles, branch.poles, same_share)) {
      known.weight += branch.weight;
      return;
    }
  }
  sum.branches.push_back(branch);
}

/// Adds half of an edge that answers by itself, with its loss moved into its branches.
void add_half(const EdgeMedium& own, EdgeMedium& sum) {
  std::vector<Branch> branches = own.branches;
  if (own.loss == 0) {
    sum.gain += own.gain / 2;
  } else if (branches.empty()) {
    branches = {{.permittivity = 1 / own.gain}};
  }
  for (Branch& branch : branches) {
    branch.weight /= 2;
    branch.permittivity -= own.loss / 2;
    branch.loss += own.loss;
    add_branch(branch, sum);
  }
}

/// Each axis's share of the Courant limit at a node, and what coarse cells leave unused.
Vec3 courant_shares(const Grid& grid, const Index3& node) {
  Vec3 shares{};
  double all = 0;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    if (axis.single()) continue;
    shares[a] = std::pow(std::min(axis.width(node[a] - 1), axis.width(node[a])), -2);
    all += std::pow(axis.finest, -2);
  }
  const double unused = all - (shares[0] + shares[1] + shares[2]);
  for (double& share : shares) share = (share + unused) / all;
  return shares;
}

}  // namespace

Neighbourhood::Neighbourhood(const Media& media, const IndexBox& cells)
    : media_(media),
      reach_(grown(cells, 1)),
      stack_(
          media.geometry().narrowed(media.geometry().everything(), grown(reach_, margin(media)))) {
  for (Memo<EdgeMedium>& edges : edges_) edges.known.resize(volume(reach_));
  nodes_.known.resize(volume(reach_));
}

std::size_t Neighbourhood::place_of(const Index3& cell) const {
  std::size_t place = 0;
  for (int a = 0; a < 3; ++a) place = place * reach_[a].size() + (cell[a] - reach_[a].begin);
  return place;
}

const EdgeMedium& Neighbourhood::own_edge(const Index3& cell, int axis) {
  return recall(edges_[axis], place_of(cell), [&] { return media_.on_edge(stack_, cell, axis); });
}

const Neighbourhood::Node& Neighbourhood::node_at(const Index3& cell) {
  return recall(nodes_, place_of(cell), [&] { return make_node(cell); });
}

Blend Neighbourhood::blend_round(const Index3& node, double side) const {
  const auto [x, y, z] = media_.grid().wrapped(node);
  return media_.blend_at(stack_, {1.0 * x, 1.0 * y, 1.0 * z}, side);
}

bool Neighbourhood::is_plasmonic(const Blend& blend) const {
  return std::ranges::any_of(
      blend.shares, [&](const Share& share) { return media_.is_plasmonic(share.material); });
}

Neighbourhood::Node Neighbourhood::make_node(const Index3& cell) {
  Blend blend = blend_round(cell, media_.has_plasmonic() ? kPlasmonicSide : kSlantedNodeSide);
  if (blend.shares.size() == 1) return {.medium = {}, .material = blend.shares[0].material};
  const bool plasmonic = is_plasmonic(blend);
  if (media_.has_plasmonic() && !plasmonic) blend = blend_round(cell, kSlantedNodeSide);
  if (blend.shares.size() < 2 || (plasmonic ? normal_axis(blend).has_value() : !is_slanted(blend)))
    return {};
  for (int axis = 0; axis < 3; ++axis) {
    for (const int side : {-1, 0}) {
      if (own_edge(moved(cell, axis, side), axis).touches_metal) return {};
    }
  }
  return plasmonic ? plasmonic_node(cell, blend) : dielectric_node(cell, blend);
}

Vec3 Neighbourhood::normal_of(const Index3& cell, const Blend& blend) const {
  constexpr double kOneSurface = 0.9;
  double squares = 0;
  for (const Vec3& row : blend.normal)
    squares += row[0] * row[0] + row[1] * row[1] + row[2] * row[2];
  Vec3 normal{};
  if (squares > kOneSurface) {
    // Of the rows of n nᵀ, the one with the largest diagonal is the best multiple of n.
    int best = 0;
    for (int a = 1; a < 3; ++a) best = blend.normal[a][a] > blend.normal[best][best] ? a : best;
    normal = blend.normal[best];
    // On a curved surface the rows differ a little, and rounding must not choose between them.
    for (int i = 0; i < 12; ++i) normal = vec::times(blend.normal, normal);
  } else {
    // At a corner it points the way in which the metal thins out.
    const auto [x, y, z] = media_.grid().wrapped(cell);
    for (int a = 0; a < 3; ++a) {
      for (const double side : {-0.25, 0.25}) {
        Vec3 point = {1.0 * x, 1.0 * y, 1.0 * z};
        point[a] += side;
        for (const Share& share : media_.blend_at(stack_, point, kPlasmonicSide).shares) {
          if (media_.is_plasmonic(share.material)) normal[a] += side * share.fraction;
        }
      }
      normal[a] *= media_.grid().axes[0].finest / media_.grid().axes[a].node_width(cell[a]);
    }
  }
  const double length = std::hypot(normal[0], normal[1], normal[2]);
  for (double& component : normal) component = length > kSnapTolerance ? component / length : 0;
  return normal;
}

/// The mean of two edges sees the whole averaged tensor. Their difference would ring wherever the
/// average passes through zero, and so absorb, and it sees denser metal instead. The edges hold
/// that metal, and the node swaps it for the tensor. Each part is passive, whatever the signs.
Neighbourhood::Node Neighbourhood::plasmonic_node(const Index3& cell, const Blend& blend) const {
  const Dispersion& dispersion = media_.dispersion();
  const auto pure = [&](double weight, int material) {
    const Share all{material, 1};
    return dispersion.branch(weight, {&all, 1}, kAnyDirection);
  };
  const std::span<const Share> shares(blend.shares.data(), blend.shares.size());
  const int metal = std::ranges::find_if(shares, [&](const Share& share) {
                      return media_.is_plasmonic(share.material);
                    })->material;
  const std::array along = {dispersion.branch(1, shares, kAnyDirection),
                            pure(-kDifferenceWeight, metal)};

  NodeMedium medium{.normal = normal_of(cell, blend),
                    .branches = {along[0], along[1], along[0], along[1]}};
  if (medium.normal == Vec3{}) {
    medium.normal = {0, 0, 1};
    medium.branches.append_range(along);
  } else {
    for (const auto& [material, fraction] : shares) {
      medium.branches.push_back(
          pure(fraction - (material == metal ? kDifferenceWeight : 0), material));
    }
  }
  const auto [x, y, z] = medium.normal;
  medium.tangent = std::abs(z) < 0.5 ? Vec3{-y, x, 0} : Vec3{0, -z, y};
  const double length = std::hypot(medium.tangent[0], medium.tangent[1], medium.tangent[2]);
  for (double& component : medium.tangent) component /= length;
  return {std::move(medium), pure(kDifferenceWeight / 2, metal)};
}

/// The edges keep their own averages, which is more accurate, and the node adds the entries off the
/// diagonal. It scales those down where the sum would turn negative, or outrun the time step.
Neighbourhood::Node Neighbourhood::dielectric_node(const Index3& cell, const Blend& blend) {
  const Tensor inverse = inverse_tensor(blend, media_.central_permittivity());
  Vec3 coupling = {inverse[1][2], inverse[2][0], inverse[0][1]};

  const double fastest = media_.fastest_inverse();
  Vec3 lowest{};
  Vec3 room = courant_shares(media_.grid(), cell);
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = media_.grid().axes[a];
    double highest = 0;
    double most_haste = 1;
    double mean_permittivity = 0;
    for (const int side : {-1, 0}) {
      const EdgeMedium& edge = own_edge(moved(cell, a, side), a);
      // Next to plasmonic metal the edge's loss is hidden from this node: see add_half.
      if (edge.loss > 0 && media_.has_plasmonic() &&
          is_plasmonic(blend_round(moved(cell, a, 2 * side + 1), kPlasmonicSide))) {
        return {};
      }
      double at_rest = edge.gain;
      double at_once = edge.gain;
      for (const Branch& branch : edge.branches) {
        at_rest += media_.dispersion().static_inverse(branch);
        at_once += branch.weight / branch.permittivity;
      }
      // Loss acts on E from before the step, which makes the edge and its couplings look faster.
      const double haste = 1 / (1 - at_once * edge.loss / 2);
      highest = std::max(highest, haste * at_once);
      most_haste = std::max(most_haste, haste);
      mean_permittivity += axis.width(cell[a] + side) / at_rest;
    }
    lowest[a] = (axis.width(cell[a] - 1) + axis.width(cell[a])) / mean_permittivity;
    room[a] = (fastest - highest + kCourantRoom * room[a] * fastest) / (most_haste * most_haste);
  }
  const double share = std::min(positive_share(lowest, coupling),
                                positive_share(room, {-coupling[0], -coupling[1], -coupling[2]}));
  if (share == 0) return {};
  for (double& entry : coupling) entry *= share;
  return {NodeMedium{.coupling = coupling}};
}

const NodeMedium* Neighbourhood::node(const Index3& cell) {
  if (!media_.couples()) return nullptr;
  const std::optional<NodeMedium>& medium = node_at(cell).medium;
  return medium ? &*medium : nullptr;
}

bool Neighbourhood::is_coupled(const Index3& cell, int axis) {
  return node(cell) != nullptr || node(moved(cell, axis, 1)) != nullptr;
}

EdgeMedium Neighbourhood::edge(const Index3& cell, int axis) {
  if (!media_.couples()) return media_.on_edge(stack_, cell, axis);
  const std::array ends = {&node_at(cell), &node_at(moved(cell, axis, 1))};
  if (!ends[0]->half && !ends[1]->half) return own_edge(cell, axis);
  EdgeMedium sum;
  for (const Node* end : ends) {
    if (end->half) {
      add_branch(*end->half, sum);
    } else {
      const bool is_pure = end->material != EdgeMedium::kBlended;
      add_half(is_pure ? media_.uniform(end->material, axis) : own_edge(cell, axis), sum);
    }
  }
  return sum;
}

}  // namespace maxton::fdtd
