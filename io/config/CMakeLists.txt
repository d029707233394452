find_package(Boost CONFIG REQUIRED)
find_package(tomlplusplus REQUIRED)

add_library(maxton_config STATIC
  config.cpp
  csv.cpp
  csv_syntax.cpp
  fdtd_keys.cpp
  fdtd_part_keys.cpp
  fdtd_scene.cpp
  nbody_keys.cpp
  nbody_scene.cpp
  node.cpp
  numbers.cpp
  overrides.cpp
  profile.cpp
  reference.cpp
  resolved.cpp
  schema.cpp
  structure.cpp
  sweep.cpp
  table_keys.cpp
  text.cpp
  toml_syntax.cpp
  units.cpp
  wall_time.cpp)
target_link_libraries(maxton_config PRIVATE Boost::headers fmt::fmt tomlplusplus::tomlplusplus)
