cmake_minimum_required(VERSION 4.4)
# FindHDF5 compiles a C program.
project(maxton VERSION 0.2.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(MAXTON_TESTS "Build the tests" OFF)

include(cmake/Compilers.cmake)

find_package(OpenMP REQUIRED COMPONENTS CXX)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
find_package(hwy REQUIRED)
find_package(fmt REQUIRED)

add_subdirectory(solver)
add_subdirectory(io)
add_subdirectory(viz)
add_subdirectory(app)

if(MAXTON_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
