#include "solver/fdtd/monitors/stack_loss.hpp"

#include <numbers>

#include "solver/core/constants.hpp"
#include "solver/fdtd/media/media.hpp"
#include "solver/fdtd/sources/wave_model.hpp"

namespace maxton::fdtd {
namespace {

/// Of the power that crosses the box. A layer that would take less counts as lossless, which spares
/// the sums all over it and changes the cross-sections by about this share.
constexpr double kLeastLoss = 3e-4;

double loss_of(const Media& media, const YeeValue& value, double frequency) {
  const std::complex relative = media.relative(value, frequency);
  return std::isfinite(std::abs(relative)) ? relative.imag() : 0;
}

/// The lossy materials round a value.
std::vector<Share> lossy_shares(const Geometry& geometry, const Geometry::Stack& stack,
                                const YeeValue& value) {
  Vec3 from;
  Vec3 to;
  for (int a = 0; a < 3; ++a) {
    from[a] = value.cell[a] - (is_staggered(value.component, a) ? 0 : 0.5);
    to[a] = from[a] + 1;
  }
  std::vector<Share> lossy;
  for (const Share& share : geometry.blend(stack, from, to).shares) {
    if (geometry.materials()[share.material].is_lossy()) lossy.push_back(share);
  }
  return lossy;
}

}  // namespace

StackLoss::StackLoss(const Setting& setting, const IncidentWave& wave,
                     const std::array<Cover, 3>& box)
    : grid_(setting.grid), media_(setting.media), total_(wave.total_field()) {
  if (!wave.model().layers.dispersive) return;
  objects_absorb_ = std::ranges::any_of(wave.model().layers.others, [&](std::size_t object) {
    return setting.scene.objects[object].material.is_lossy();
  });
  const int normal = wave.normal();
  const Band& band = setting.scene.band;
  double depth = 0;
  for (int a = 0; a < 3; ++a) {
    if (!grid_.axes[a].periodic())
      depth = std::max(depth, std::ranges::fold_left(box[a].cells.widths, 0.0, std::plus()));
  }
  for (int component = kElectric; component < kMagnetic; ++component) {
    std::array<const Cover::Widths*, 3> widths{};
    Sheet sheet{{component, {}}, {{}, component}};
    for (int a = 0; a < 3; ++a) {
      widths[a] = is_staggered(component, a) ? &box[a].cells : &box[a].nodes;
      const Range indices = sheet.patch.cells[a] = widths[a]->indices;
      sheet.bare.cell[a] = total_.has_face(a, 0) ? indices.begin - 1 : indices.end;
    }
    for (int i = widths[normal]->indices.begin; i < widths[normal]->indices.end; ++i) {
      sheet.patch.cells[normal] = {i, i + 1};
      sheet.bare.cell[normal] = i;
      const auto matters = [&](double frequency) {
        const double wavenumber = 2 * std::numbers::pi * frequency / kLightSpeed;
        return loss_of(media_, sheet.bare, frequency) * wavenumber * depth > kLeastLoss;
      };
      if (std::ranges::any_of(std::array{band.low, band.center(), band.high}, matters)) {
        weigh(sheets_.emplace_back(sheet), widths);
      }
    }
  }
}

void StackLoss::weigh(Sheet& sheet, const std::array<const Cover::Widths*, 3>& widths) const {
  const Geometry& geometry = media_.geometry();
  const Geometry::Stack near =
      geometry.narrowed(geometry.everything(), grown(sheet.patch.cells, 1));
  const Geometry::Stack layers = geometry.narrowed(geometry.everything(), box_at(sheet.bare.cell));
  const std::vector<Share> bare = lossy_shares(geometry, layers, sheet.bare);
  const auto kept_at = [&](const YeeValue& value) -> float {
    const Geometry::Stack stack = geometry.narrowed(near, box_at(value.cell));
    if (stack.floor == layers.floor && std::ranges::equal(stack.pieces, layers.pieces)) return 1;
    double kept = 0;
    bool has_other_loss = false;
    for (const auto& [material, fraction] : lossy_shares(geometry, stack, value)) {
      const auto layer = std::ranges::find(bare, material, &Share::material);
      const double most = layer == bare.end() ? 0 : layer->fraction;
      has_other_loss = has_other_loss || fraction > most + kSnapTolerance;
      kept += std::min(fraction, most);
    }
    if (!has_other_loss) return kept == 0 && stack.pieces.empty() ? 0 : kOwnLoss;
    double whole = 0;
    for (const Share& share : bare) whole += share.fraction;
    return static_cast<float>(kept > 0 ? kept / whole : 0);
  };
  for_each_index(sheet.patch.cells, [&](const Index3& cell) {
    double& volume = sheet.volumes.emplace_back(1);
    for (int a = 0; a < 3; ++a) volume *= widths[a]->widths[cell[a] - widths[a]->indices.begin];
    sheet.kept.push_back(kept_at({cell, sheet.patch.component}));
  });
}

std::vector<Patch> StackLoss::patches() const {
  std::vector<Patch> patches(sheets_.size());
  std::ranges::transform(sheets_, patches.begin(), &Sheet::patch);
  return patches;
}

Scattering StackLoss::corrected(Scattering by_flux, const Phasors& at, int first,
                                const Incident& incident) const {
  if (sheets_.empty()) return by_flux;
  Scattering sum;
  for (const Sheet& sheet : sheets_) {
    const PatchValues stored = at.of(first++);
    const PatchValues arriving = incident.on(sheet.patch);
    const double bare = loss_of(media_, sheet.bare, at.frequency);
    std::size_t i = 0;
    for_each_index(sheet.patch.cells, [&](const Index3& cell) {
      const YeeValue value{cell, sheet.patch.component};
      const double loss =
          sheet.kept[i] == kOwnLoss ? loss_of(media_, value, at.frequency) : sheet.kept[i] * bare;
      const std::complex scattered = total_.holds(value) ? stored[i] - arriving[i] : stored[i];
      sum.scattered += sheet.volumes[i] * loss * std::norm(scattered);
      sum.absorbed += sheet.volumes[i] *
                      (bare * std::norm(arriving[i]) - loss * std::norm(scattered + arriving[i]));
      ++i;
    });
  }
  const double time_step = grid_.time_step;
  const double factor =
      kVacuumPermittivity * std::sin(std::numbers::pi * at.frequency * time_step) / time_step;
  const double scattered = by_flux.scattered + factor * sum.scattered;
  const double absorbed = by_flux.absorbed + factor * sum.absorbed;
  // Where an object cuts a layer's cells, their loss is known only roughly. The error cancels in
  // the sum of the two.
  return objects_absorb_ ? Scattering{scattered, absorbed} : Scattering{scattered + absorbed, 0};
}

}  // namespace maxton::fdtd
