#include <array>

#include "io/config/csv.hpp"
#include "io/config/numbers.hpp"
#include "io/config/scenes.hpp"

namespace maxton::io {
namespace {

using namespace nbody;

UnitSystem physical_system(const char* length, const char* mass, const char* time) {
  const double metres = convert(1, known_unit(length));
  const double kilograms = convert(1, known_unit(mass));
  const double seconds = convert(1, known_unit(time));
  const double gravity =
      kGravitationalConstant * kilograms * seconds * seconds / (metres * metres * metres);
  return {length, mass, time, metres, kilograms, seconds, gravity};
}

UnitSystem system_named(std::string_view name) {
  if (name == "si") return physical_system("m", "kg", "s");
  if (name == "solar") return physical_system("au", "Msun", "yr");
  if (name == "galactic") return physical_system("pc", "Msun", "Myr");
  return {.length = "L", .mass = "M", .time = "T"};
}

UnitConvention convention_of(const UnitSystem& system) {
  const auto length = find_unit(system.length);
  if (!length) return {.physical = false};
  const Unit time = known_unit(system.time);
  const std::map<Dimension, Unit> units = {{Dimension::length, *length},
                                           {Dimension::mass, known_unit(system.mass)},
                                           {Dimension::time, time},
                                           {Dimension::velocity, velocity_unit(*length, time)}};
  return {.bare = units, .scene = units};
}

Bodies read_bodies(const std::filesystem::path& file, double velocity_scale) {
  constexpr auto kColumns = std::to_array<CsvColumn>(
      {{"mass", kNotNegative}, {"x"}, {"y"}, {"z"}, {"vx"}, {"vy"}, {"vz"}});
  Bodies bodies;
  read_csv(file, kColumns, [&](std::span<const double> row) {
    bodies.mass.push_back(row[0]);
    bodies.position.push_back({row[1], row[2], row[3]});
    bodies.velocity.push_back(
        {row[4] * velocity_scale, row[5] * velocity_scale, row[6] * velocity_scale});
  });
  return bodies;
}

std::variant<Bodies, PlummerModel> source_of(const Node& group) {
  if (const Node* file = group.find("file")) {
    return read_bodies(file->text(), group.optional_number("velocity_unit").value_or(1));
  }
  return PlummerModel{.count = group["count"].integer(),
                      .mass = group["mass"].number,
                      .radius = group["radius"].number,
                      .seed = static_cast<std::uint64_t>(group["seed"].integer())};
}

}  // namespace

Scene build_nbody_scene(Node& root) {
  Scene scene;
  scene.units = system_named(root["units"].text());
  convert_numbers(root, convention_of(scene.units));

  scene.precision = precision_of(root);
  for (const Node& group : root["bodies"].children) {
    scene.groups.push_back({source_of(group), group["position"].vec3(), group["velocity"].vec3()});
  }
  scene.softening = root["gravity"]["softening"].number;
  scene.duration = root["time"]["duration"].number;
  scene.step = root["time"].optional_number("step");
  scene.output_every = root["output"].optional_number("every");
  return scene;
}

}  // namespace maxton::io
