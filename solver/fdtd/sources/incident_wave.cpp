#include "solver/fdtd/sources/incident_wave.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "solver/core/constants.hpp"
#include "solver/core/errors.hpp"
#include "solver/fdtd/sources/placement.hpp"
#include "solver/fdtd/sources/wave_model.hpp"

namespace maxton::fdtd {
namespace {

using Complex = std::complex<double>;

/// In cells: how far the column goes past the layers' faces and past the region.
constexpr int kOverhang = 2;

Range reach_along(const Axis& axis, const Range& total) {
  return total.grown(IncidentWave::kReach) & axis.region.grown(kOverhang);
}

LayerColumn::Place place_column(const Grid& grid, const Layers& layers, const TotalField& total) {
  const int normal = layers.normal;
  const Axis& axis = grid.axes[normal];
  LayerColumn::Place place{normal, layers.sign, {}, {}, layers.closed};
  // The region's edges are clear of all objects but the layers.
  for (int a = 0; a < 3; ++a) {
    const Range& region = grid.axes[a].region;
    const bool is_high =
        a == normal ? layers.sign < 0 : !total.has_face(a, 0) && total.has_face(a, 1);
    place.through[a] = is_high ? region.end - 1 : region.begin;
  }
  if (layers.closed) {
    const int plane = total.face(normal, layers.entrance_side());
    place.cells = reach_along(axis, {plane, plane + 1});
    return place;
  }
  Range& cells = place.cells = reach_along(axis, total.cells[normal]);
  for (const double face : layers.faces) {
    const int cell = static_cast<int>(std::floor(axis.index_at(face)));
    cells = {std::min(cells.begin, cell - kOverhang - 1),
             std::max(cells.end, cell + kOverhang + 2)};
  }
  if (axis.sides[0] != Boundary::pml) cells.begin = 0;
  if (axis.sides[1] != Boundary::pml) cells.end = axis.cells;
  return place;
}

double arrival_of(const Scene& scene, const Grid& grid, const Layers& layers,
                  const TotalField& total) {
  const Axis& axis = grid.axes[layers.normal];
  if (layers.closed) {
    return first_interface(scene, grid, layers)
        .value_or(axis.position(total.face(layers.normal, layers.entrance_side())));
  }
  const Range box = total.cells[layers.normal] & axis.region;
  double arrival = std::midpoint(axis.position(box.begin), axis.position(box.end));
  for (const double face : layers.faces) {
    if (layers.sign * face < layers.sign * arrival) arrival = face;
  }
  return arrival;
}

}  // namespace

IncidentWave::Model::Model(const Scene& scene, const Grid& its_grid, const Media& media,
                           const PlaneWave& wave, const std::string& key)
    : stated(wave),
      grid(its_grid),
      band(scene.band),
      center(scene.region.center),
      layers(layers_of(scene, wave, key)),
      incidence(scene, wave, layers),
      total(layers.closed ? place_plane(scene, grid, layers) : place_box(scene, grid, layers)),
      column(grid, media, band, place_column(grid, layers, total)),
      to_center(grid.axes[layers.normal], grid.axes[layers.normal].position(column.entry()),
                center[layers.normal]),
      to_face(grid.axes[layers.normal], grid.axes[layers.normal].position(column.entry()),
              grid.axes[layers.normal].position(total.face(layers.normal, layers.entrance_side()))),
      arrival(arrival_of(scene, grid, layers, total)) {
  if (layers.closed && wave.box_size) {
    throw SceneError(key + ".size",
                     "with no open side along it, the wave starts from a plane and has no box; "
                     "remove size and center");
  }
  cells[layers.normal] = column.place().cells;
  if (grid.axes[layers.normal].sides[1] != Boundary::pml && !layers.closed)
    ++cells[layers.normal].end;
  for (const int pair : {0, 1}) {
    const Axis& axis = grid.axes[axis_of(pair)];
    cells[axis_of(pair)] = reach_along(axis, total.cells[axis_of(pair)]);
    if (axis.periodic()) bloch[pair] = Path(axis).wavenumber(axis.phase);
  }
}

double IncidentWave::Model::index(double frequency) const {
  return index_for(layers.entrance, stated.heading, band, frequency);
}

bool IncidentWave::Model::is_tilted_freely(int pair) const {
  return stated.heading.travel[axis_of(pair)] != 0 && !grid.axes[axis_of(pair)].periodic();
}

std::array<double, 2> IncidentWave::Model::across(double frequency) const {
  std::array<double, 2> wavenumbers = bloch;
  for (const int pair : {0, 1}) {
    if (!is_tilted_freely(pair)) continue;
    // In these terms the grid keeps Snell's law, and the angle at each frequency.
    wavenumbers[pair] = vacuum_wavenumber(frequency, grid.time_step) * index(frequency) *
                        stated.heading.travel[axis_of(pair)];
  }
  return wavenumbers;
}

AxisWave IncidentWave::Model::wave_across(int pair, double frequency) const {
  const int a = axis_of(pair);
  const double wavenumber = across(frequency)[pair];
  AxisWave wave = wave_along(grid.axes[a], cells[a], wavenumber, center[a]);
  if (is_tilted_freely(pair)) add_echoes(wave, grid.axes[a], cells[a], wavenumber);
  return wave;
}

LayerColumn::Pair IncidentWave::Model::incoming(double frequency) const {
  const auto& [axis, sign, travel, polarization] = stated.heading;
  const int normal = layers.normal;
  const auto [u, v] = across(frequency);
  const LayerColumn::Pair onward = column.entry_wavenumbers(frequency, {u, v});
  LayerColumn::Pair field = {polarization[axis_of(0)], polarization[axis_of(1)]};
  if (const double sine = std::hypot(travel[axis_of(0)], travel[axis_of(1)]); sine > 0) {
    // The shares of s and p stay as the angle changes with frequency.
    const double to_u = travel[axis_of(0)] / sine;
    const double to_v = travel[axis_of(1)] / sine;
    const Complex s = to_u * field[1] - to_v * field[0];
    const Complex p = (to_u * field[0] + to_v * field[1]) / std::abs(travel[normal]);
    const Complex cosine = onward[0] / std::sqrt(onward[0] * onward[0] + u * u + v * v);
    field = {(p * cosine * u - s * v) / std::hypot(u, v),
             (p * cosine * v + s * u) / std::hypot(u, v)};
  }
  // It has its stated size in the cells at the plane, or in the middle of the box.
  const Axis& along = grid.axes[normal];
  const Range box = total.cells[normal] & along.region;
  const double width = layers.closed ? to_face.width : along.width((box.begin + box.end) / 2);
  const double entry_width = along.width(column.entry() - (layers.sign > 0 ? 1 : 0));
  for (const int pair : {0, 1}) {
    field[pair] *= swell(onward[pair].real(), entry_width) / swell(onward[pair].real(), width);
  }
  return field;
}

LayerColumn::Fields IncidentWave::Model::along_normal(double frequency) const {
  const std::array<double, 2> wavenumbers = across(frequency);
  const LayerColumn::Pair onward = column.entry_wavenumbers(frequency, wavenumbers);
  LayerColumn::Pair field = incoming(frequency);
  for (const int pair : {0, 1}) {
    field[pair] *= std::polar(std::exp(onward[pair].imag() * std::abs(to_face.length)),
                              stated.phase - layers.sign * to_center.phase(onward[pair].real()));
  }
  return column.solve(frequency, wavenumbers, field);
}

double IncidentWave::Model::share_left(double frequency, double from) const {
  const double decay = column.entry_wavenumbers(frequency, across(frequency))[0].imag();
  return std::exp(-2 * decay * layers.sign * (arrival - from));
}

IncidentWave::Model IncidentWave::Model::through_layers(const Media& media) const {
  const Axis& axis = grid.axes[layers.normal];
  const bool is_open = axis.sides[1 - layers.entrance_side()] == Boundary::pml;
  const Range all = axis.region.grown(is_open ? kOverhang : 0);
  // It keeps its entry, so that the same wave comes in.
  LayerColumn::Place place = column.place();
  place.uniform = false;
  place.cells =
      layers.sign > 0 ? Range{place.cells.begin, all.end} : Range{all.begin, place.cells.end};
  Model whole = *this;
  whole.column = LayerColumn(grid, media, band, place);
  whole.cells[layers.normal] = place.cells;
  return whole;
}

const PlaneWave& IncidentWave::stated() const { return model_->stated; }
const TotalField& IncidentWave::total_field() const { return model_->total; }
int IncidentWave::normal() const { return model_->layers.normal; }
int IncidentWave::sign() const { return model_->layers.sign; }
double IncidentWave::index(double frequency) const { return model_->index(frequency); }
bool IncidentWave::reaches(double frequency) const { return model_->incidence.reaches(frequency); }

bool IncidentWave::is_layered() const {
  return !model_->layers.closed && (!model_->layers.faces.empty() || model_->column.ends_in_wall());
}

WavePhasors IncidentWave::at(double frequency) const {
  WavePhasors phasors{model_->cells};
  LayerColumn::Fields fields = model_->along_normal(frequency);
  for (int c = 0; c < kComponents; ++c) {
    for (Complex& value : fields[c]) value *= stated().amplitude;
    phasors.factors[c][normal()] = std::move(fields[c]);
  }
  for (const int pair : {0, 1}) {
    const int a = model_->axis_of(pair);
    const AxisWave wave = model_->wave_across(pair, frequency);
    for (int c = 0; c < kComponents; ++c) phasors.factors[c][a] = wave[is_staggered(c, a) ? 1 : 0];
  }
  return phasors;
}

double IncidentWave::intensity(double frequency) const {
  if (!reaches(frequency)) return std::numeric_limits<double>::quiet_NaN();
  const Layers& layers = model_->layers;
  const double start =
      model_->grid.axes[normal()].position(total_field().face(normal(), layers.entrance_side()));
  const double admittance =
      index(frequency) / layers.entrance.permeability[magnetic_axis(stated().heading)];
  return std::pow(stated().amplitude, 2) * admittance / (2 * kVacuumImpedance) *
         model_->share_left(frequency, start);
}

double IncidentWave::angle(double frequency) const {
  const double sine = model_->incidence.sine(frequency);
  return sine < 1 ? std::asin(sine) : std::numeric_limits<double>::quiet_NaN();
}

Vec3 IncidentWave::wavevector(double frequency) const {
  Vec3 wavevector = model_->incidence.across(frequency);
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = model_->grid.axes[a];
    wavevector[a] = axis.periodic()
                        ? axis.wavenumber()
                        : wavevector[a] * 2 * std::numbers::pi * frequency / kLightSpeed;
  }
  return wavevector;
}

}  // namespace maxton::fdtd
