#pragma once

#include "solver/core/array3d.hpp"
#include "solver/core/device.hpp"
#include "solver/fdtd/monitors/fourier/loops.hpp"
#include "solver/fdtd/yee_value.hpp"

namespace maxton::fdtd {

/// An engine's fields in either precision, whose parts are laid out alike.
struct FieldParts {
  /// Without its data.
  View3D<void*> layout;
  std::array<const void*, 2> parts{};
  bool is_single = true;

  template <class Real>
  static FieldParts of(const View3D<Real>& real, const View3D<Real>& imaginary) {
    return {{nullptr, real.box, real.components, real.pitch, real.row_pitch, real.plane_pitch},
            {real.data, imaginary.data},
            sizeof(Real) == sizeof(float)};
  }

  /// For Gather.
  [[nodiscard]] std::int64_t address_of(const YeeValue& value, int part) const {
    return part + 2 * layout.offset_of(value.cell, value.component);
  }
};

/// Copies a fixed list of values out of the fields.
class Sampler {
 public:
  Sampler(Device device, std::span<const std::int64_t> addresses);

  [[nodiscard]] std::int64_t size() const { return std::ssize(addresses_.span()); }
  [[nodiscard]] const FourierLoops& loops() const { return *loops_; }
  /// `row` must be within the device's reach.
  void copy(const FieldParts& fields, double* row) const {
    loops_->run(Gather{fields.parts, fields.is_single, addresses_.data(), row, size()});
  }

 private:
  std::unique_ptr<FourierLoops> loops_;
  Buffer<std::int64_t> addresses_;
};

}  // namespace maxton::fdtd
