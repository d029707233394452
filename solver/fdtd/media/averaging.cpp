#include "solver/fdtd/media/averaging.hpp"

#include <numbers>

namespace maxton::fdtd {
namespace {

Tensor inverted(const Tensor& matrix) {
  Tensor inverse;
  for (int a = 0; a < 3; ++a) {
    for (int b = 0; b < 3; ++b) {
      const Vec3& next = matrix[(a + 1) % 3];
      const Vec3& last = matrix[(a + 2) % 3];
      inverse[b][a] = next[(b + 1) % 3] * last[(b + 2) % 3] - next[(b + 2) % 3] * last[(b + 1) % 3];
    }
  }
  double determinant = 0;
  for (int b = 0; b < 3; ++b) determinant += matrix[0][b] * inverse[b][0];
  for (Vec3& row : inverse) {
    for (double& entry : row) entry /= determinant;
  }
  return inverse;
}

/// Averages the quantities that are continuous across the layers: tangential E and normal D.
Tensor anisotropic_permittivity(const Blend& blend, std::span<const Vec3> permittivity) {
  const Tensor& normal = blend.normal;
  Tensor mean{};
  Vec3 ratio{};
  double mean_inverse = 0;
  for (const auto& [material, fraction] : blend.shares) {
    const Vec3& value = permittivity[material];
    const double across =
        value[0] * normal[0][0] + value[1] * normal[1][1] + value[2] * normal[2][2];
    mean_inverse += fraction / across;
    for (int a = 0; a < 3; ++a) {
      ratio[a] += fraction * value[a] / across;
      mean[a][a] += fraction * value[a];
      for (int b = 0; b < 3; ++b)
        mean[a][b] -= fraction * value[a] * value[b] * normal[a][b] / across;
    }
  }
  for (int a = 0; a < 3; ++a) {
    for (int b = 0; b < 3; ++b) mean[a][b] += ratio[a] * ratio[b] * normal[a][b] / mean_inverse;
  }
  return mean;
}

}  // namespace

std::optional<int> normal_axis(const Blend& blend) {
  constexpr double kAligned = 1 - 1e-9;
  for (int axis = 0; axis < 3; ++axis) {
    if (blend.normal[axis][axis] > kAligned) return axis;
  }
  return std::nullopt;
}

bool is_slanted(const Blend& blend) {
  constexpr double kRounding = 1e-7;
  const Tensor& normal = blend.normal;
  return std::abs(normal[1][2]) + std::abs(normal[2][0]) + std::abs(normal[0][1]) > kRounding;
}

Tensor inverse_tensor(const Blend& blend, std::span<const Vec3> permittivity) {
  const auto is_isotropic = [&](const Share& share) {
    const Vec3& value = permittivity[share.material];
    return value[0] == value[1] && value[0] == value[2];
  };
  if (!std::ranges::all_of(blend.shares, is_isotropic)) {
    return inverted(anisotropic_permittivity(blend, permittivity));
  }
  const auto [along, across] =
      inverses_of(blend, [&](int material) { return permittivity[material][0]; });
  Tensor inverse = blend.normal;
  for (int a = 0; a < 3; ++a) {
    for (double& entry : inverse[a]) entry *= across - along;
    inverse[a][a] += along;
  }
  return inverse;
}

double positive_share(const Vec3& diagonal, const Vec3& coupling) {
  constexpr double kSafety = 0.95;
  double squares = 0;
  double product = 1;
  for (int a = 0; a < 3; ++a) {
    const double others = diagonal[(a + 1) % 3] * diagonal[(a + 2) % 3];
    if (coupling[a] != 0 && others <= 0) return 0;
    const double scaled = coupling[a] == 0 ? 0 : coupling[a] / std::sqrt(others);
    squares += scaled * scaled;
    product *= scaled;
  }
  const double radius = std::sqrt(squares / 3);
  if (2 * radius <= kSafety) return 1;
  // The lowest root of λ³ - squares λ - 2 product.
  const double angle = std::acos(std::clamp(product / std::pow(radius, 3), -1.0, 1.0));
  const double lowest = 2 * radius * std::cos((angle + 2 * std::numbers::pi) / 3);
  return std::min(kSafety / -lowest, 1.0);
}

}  // namespace maxton::fdtd
