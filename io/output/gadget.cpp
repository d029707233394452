#include "io/output/gadget.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

#include "io/output/hdf5.hpp"

namespace maxton::io {
namespace {

constexpr std::size_t kParticleTypes = 6;
constexpr double kSecondsPerGigayear = 1e9 * 365.25 * 86400;

/// Readers wrap positions at the box, and there is none: make it far larger than the system.
double box_size(const BodyFrame& frame) {
  double reach = 0;
  for (const Vec3& position : frame.position) {
    for (const double coordinate : position) reach = std::max(reach, std::abs(coordinate));
  }
  return reach > 0 ? 1000 * reach : 1;
}

void write_header(const hdf5::Group& header, const BodyFrame& frame) {
  const std::array<std::uint64_t, kParticleTypes> counts{0, frame.mass.size()};
  const std::array<double, kParticleTypes> shared_masses{};
  header.set_numbers("NumPart_ThisFile", hdf5::Values(counts.data()), {kParticleTypes});
  header.set_numbers("NumPart_Total", hdf5::Values(counts.data()), {kParticleTypes});
  header.set_numbers("MassTable", hdf5::Values(shared_masses.data()), {kParticleTypes});
  header.set_number("Time", frame.time);
  header.set_number("Time_GYR", frame.time * frame.units.seconds / kSecondsPerGigayear);
  header.set_number("NumFilesPerSnapshot", std::int64_t{1});
  header.set_number("BoxSize", box_size(frame));
}

void write_units(const hdf5::Group& group, const UnitSystem& units) {
  group.set_number("UnitLength_in_cm", 100 * units.metres);
  group.set_number("UnitMass_in_g", 1000 * units.kilograms);
  group.set_number("UnitVelocity_in_cm_per_s", 100 * units.metres / units.seconds);
}

void write_particles(const hdf5::Group& group, const BodyFrame& frame) {
  const std::size_t count = frame.mass.size();
  const UnitSystem& units = frame.units;
  std::vector<std::uint64_t> ids(count);
  std::iota(ids.begin(), ids.end(), 0);
  group.dataset("Coordinates", hdf5::Values(frame.position.at(0).data()), {count, 3})
      .set_text("units", units.length);
  group.dataset("Velocities", hdf5::Values(frame.velocity.at(0).data()), {count, 3})
      .set_text("units", units.length + '/' + units.time);
  group.dataset("Masses", hdf5::Values(frame.mass.data()), {count}).set_text("units", units.mass);
  group.dataset("ParticleIDs", hdf5::Values(ids.data()), {count}).set_text("units", "1");
}

}  // namespace

void write_gadget(const std::filesystem::path& path, const BodyFrame& frame) {
  auto file = hdf5::File::create(path);
  write_header(file.group("Header"), frame);
  write_units(file.group("Units"), frame.units);
  write_particles(file.group("PartType1"), frame);
  file.close();
}

}  // namespace maxton::io
