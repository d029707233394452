add_library(maxton_fdtd STATIC
  checks.cpp
  decay.cpp
  grid.cpp
  interpolation.cpp
  orientation.cpp
  plan.cpp
  pulse.cpp
  simulation.cpp
  sizing.cpp
  sources.cpp
  stop_rule.cpp
  geometry/geometry.cpp
  geometry/placement.cpp
  geometry/solid.cpp
  monitors/probes.cpp
  monitors/snapshots.cpp
  stepping/checkpoint.cpp
  stepping/decomposition.cpp
  stepping/derivatives.cpp
  stepping/domain.cpp
  stepping/halo.cpp
  stepping/media.cpp
  stepping/sites.cpp
  stepping/cpu/engine.cpp
  stepping/cpu/kernels.cpp
  stepping/cpu/sweep.cpp
  stepping/cuda/tiling.cpp)
target_link_libraries(maxton_fdtd PUBLIC maxton_core)
if(MAXTON_CUDA)
  target_sources(maxton_fdtd PRIVATE
    stepping/cuda/engine.cu
    stepping/cuda/halo_exchange.cpp
    stepping/cuda/sweep_double.cu
    stepping/cuda/sweep_float.cu)
  # At higher levels the assembler hoists work until it runs out of registers.
  set_source_files_properties(stepping/cuda/sweep_double.cu stepping/cuda/sweep_float.cu
    PROPERTIES COMPILE_OPTIONS -Xptxas=-O1)
endif()
