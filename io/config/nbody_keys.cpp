#include "io/config/keys.hpp"

namespace maxton::io {
namespace {

using enum Dimension;

Key bodies() {
  const Condition plummer{"model", {"plummer"}};
  return {.name = "bodies",
          .kind = Kind::table_list,
          .required = true,
          .help = "A group of bodies, from a file or a model. Results keep the groups' order.",
          .keys = {
              {.name = "file",
               .kind = Kind::file,
               .required = true,
               .help = "A [table of bodies](#tables-of-bodies), relative to the config."},
              {.name = "model",
               .kind = Kind::choice,
               .choices = {"plummer"},
               .excludes = {"file"},
               .help = "A sphere of equal masses in equilibrium."},
              {.name = "velocity_unit",
               .kind = Kind::unit,
               .dimension = velocity,
               .only_if = {"file"},
               .help = "What the file's velocities are in, if not the system's own unit."},
              {.name = "count",
               .kind = Kind::integer,
               .range = {1, 1e9},
               .required = true,
               .only_if = plummer,
               .help = "The number of bodies."},
              {.name = "mass",
               .dimension = mass,
               .range = kPositive,
               .fallback = "1",
               .only_if = plummer,
               .help = "Of the whole group."},
              {.name = "radius",
               .dimension = length,
               .range = kPositive,
               .fallback = "0.5890486225480862",
               .only_if = plummer,
               .help = "The scale length. The default, 3π/16, makes the virial radius 1."},
              {.name = "seed",
               .kind = Kind::integer,
               .range = kNotNegative,
               .fallback = "1",
               .only_if = plummer,
               .help = "The same seed gives the same bodies."},
              {.name = "position",
               .dimension = length,
               .count = Count::three,
               .fallback = "[0, 0, 0]",
               .help = "Added to every body's position."},
              {.name = "velocity",
               .dimension = velocity,
               .count = Count::three,
               .fallback = "[0, 0, 0]",
               .help = "Added to every body's velocity."},
          }};
}

Key gravity() {
  return {.name = "gravity",
          .kind = Kind::table,
          .help = "Newton's law, summed over every pair.",
          .keys = {
              {.name = "softening",
               .dimension = length,
               .range = kNotNegative,
               .fallback = "0",
               .help = "Plummer's ε: a pair's potential is -G m₁ m₂ / √(r² + ε²)."},
          }};
}

Key integration() {
  return {.name = "time",
          .kind = Kind::table,
          .required = true,
          .help = "How far to integrate, and how.",
          .keys = {
              {.name = "duration",
               .dimension = time,
               .range = kPositive,
               .required = true,
               .help = "The run ends exactly here."},
              {.name = "integrator",
               .kind = Kind::choice,
               .choices = {"auto", "leapfrog"},
               .fallback = R"("auto")",
               .help = "`auto` picks leapfrog."},
              {.name = "step",
               .dimension = time,
               .range = kPositive,
               .help = "Leapfrog needs one. Leave it out, and the error suggests a value."},
          }};
}

Key output() {
  return {
      .name = "output",
      .kind = Kind::table,
      .help = "Snapshots of the bodies, listed in `bodies.pvd`.",
      .keys = {
          {.name = "every",
           .dimension = time,
           .range = kPositive,
           .help = "The gap between snapshots. Left out, only the start and the end are written."},
      }};
}

}  // namespace

std::vector<Key> nbody_keys() {
  return {
      {.name = "units",
       .kind = Kind::choice,
       .choices = {"nbody", "si", "solar", "galactic"},
       .required = true,
       .help = "What bare numbers and results are in: G = 1; m, kg, s; au, Msun, yr; or pc, Msun, "
               "Myr."},
      precision_key(R"("double")", "Of the pair arithmetic. Positions and velocities stay double."),
      bodies(),
      gravity(),
      integration(),
      output(),
  };
}

}  // namespace maxton::io
