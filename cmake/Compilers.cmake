# Language levels and flags for every target. Sets MAXTON_CUDA when the build has a GPU back end.

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} is GCC ${CMAKE_CXX_COMPILER_VERSION}, and Maxton needs "
    "GCC 16. Name it in CXX, or let scripts/build install it.")
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include_directories(${PROJECT_SOURCE_DIR})

# Only the fused multiply-adds that the code spells out, so that results do not depend on how a
# loop was cut or on which device it ran.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-ffp-contract=off;-fno-math-errno>")

# Eigen's own threads would ignore --threads, and make the last bits depend on their number.
add_compile_definitions(EIGEN_DONT_PARALLELIZE)

if(DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES "$ENV{CUDAARCHS}" CACHE STRING "GPU generations")
endif()
# Noted before enable_language fills in the compiler's own default.
set(chosen_generations "${CMAKE_CUDA_ARCHITECTURES}")

option(MAXTON_CUDA "Build the GPU back end if there is a CUDA compiler" ON)
if(MAXTON_CUDA)
  # nvcc takes no GCC past 15 for the host side of .cu files, and older toolkits stop sooner.
  find_program(MAXTON_OLDER_GCC NAMES g++-12 g++-13 g++-14 g++-15)
  if(MAXTON_OLDER_GCC AND NOT DEFINED ENV{CUDAHOSTCXX} AND NOT CMAKE_CUDA_HOST_COMPILER)
    set(CMAKE_CUDA_HOST_COMPILER ${MAXTON_OLDER_GCC})
  endif()
  include(CheckLanguage)
  check_language(CUDA)
  if(NOT CMAKE_CUDA_COMPILER)
    message(NOTICE "No working CUDA compiler was found; docs/install.md shows how to get one.")
    set(MAXTON_CUDA OFF)
  endif()
endif()
if(NOT MAXTON_CUDA)
  message(NOTICE "This build is CPU-only.")
  return()
endif()

enable_language(CUDA)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12)
  message(FATAL_ERROR "${CMAKE_CUDA_COMPILER} is CUDA ${CMAKE_CUDA_COMPILER_VERSION}, and C++20 "
    "needs CUDA 12. Name a newer one in CUDACXX, or set MAXTON_CUDA=OFF for a CPU-only build.")
endif()
if(NOT chosen_generations)
  # Turing, Ampere and Ada, Hopper, and PTX for whatever is newer.
  set(generations 75-real 80-real 90)
  if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.8)
    list(APPEND generations 100-real 120-real)
  endif()
  set(CMAKE_CUDA_ARCHITECTURES "${generations}" CACHE STRING "GPU generations" FORCE)
endif()

# The newest that nvcc knows. It also binds the headers that .cu files include.
set(CMAKE_CUDA_STANDARD 20)
# CUDA::cudart_static brings the runtime, with which the program starts where there is no driver.
# The host compiler's own folders would bring its older libstdc++ into the link.
set(CMAKE_CUDA_RUNTIME_LIBRARY None)
set(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES "")
find_package(CUDAToolkit REQUIRED)
add_compile_definitions(MAXTON_CUDA)
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;--fmad=false;--ftz=true;-Xcompiler=-ffp-contract=off>")
