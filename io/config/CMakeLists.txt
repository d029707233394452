find_package(Boost CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
# Its target has a namespace from version 0.8 on.
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp INTERFACE IMPORTED)
  target_link_libraries(yaml-cpp::yaml-cpp INTERFACE yaml-cpp)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB material_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/io/materials/*.cpp)
add_library(maxton_config STATIC ${sources} ${material_sources})
target_link_libraries(maxton_config PRIVATE
  maxton_fdtd Boost::headers Eigen3::Eigen fmt::fmt tomlplusplus::tomlplusplus yaml-cpp::yaml-cpp)

add_executable(make_library EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/io/materials/tools/make_library.cpp)
target_link_libraries(make_library PRIVATE maxton_config fmt::fmt)
set_target_properties(make_library PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
