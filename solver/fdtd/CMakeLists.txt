find_package(Eigen3 CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.cu)
if(NOT MAXTON_CUDA)
  list(FILTER sources EXCLUDE REGEX "(\\.cu|/halo_exchange\\.cpp)$")
endif()
add_library(maxton_fdtd STATIC ${sources})
target_link_libraries(maxton_fdtd PUBLIC maxton_core PRIVATE Eigen3::Eigen)
# At higher levels the assembler hoists work until it runs out of registers.
set_source_files_properties(stepping/cuda/sweep_double.cu stepping/cuda/sweep_float.cu
  PROPERTIES COMPILE_OPTIONS -Xptxas=-O1)
