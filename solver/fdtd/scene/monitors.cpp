#include "solver/fdtd/scene/monitors.hpp"

namespace maxton::fdtd {
namespace {

void cycle(Vec3& three, const Turn& by) { by.cycle(three); }

void cycle(std::optional<Vec3>& three, const Turn& by) {
  if (three) by.cycle(*three);
}

}  // namespace

const std::string& name_of(const Monitor& monitor) {
  return std::visit([](const auto& kind) -> const std::string& { return kind.name; }, monitor);
}

void turn(Monitor& monitor, const Turn& by) {
  std::visit(
      [&](auto& kind) {
        if constexpr (requires { kind.position; }) cycle(kind.position, by);
        if constexpr (requires { kind.center; }) cycle(kind.center, by);
        if constexpr (requires { kind.size; }) cycle(kind.size, by);
        if constexpr (requires { kind.stride; }) by.cycle(kind.stride);
      },
      monitor);
}

}  // namespace maxton::fdtd
