find_package(Boost CONFIG REQUIRED)
find_package(tomlplusplus REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(maxton_config STATIC ${sources})
target_link_libraries(maxton_config PRIVATE maxton_fdtd Boost::headers fmt::fmt tomlplusplus::tomlplusplus)
