add_library(maxton_core STATIC buffer.cpp ranks.cpp)
target_link_libraries(maxton_core PUBLIC OpenMP::OpenMP_CXX fmt::fmt hwy::hwy MPI::MPI_CXX)
target_precompile_headers(maxton_core PUBLIC
  "$<$<COMPILE_LANGUAGE:CXX>:${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp>")
# The kernels keep vectors in structs, which those of unknown length cannot be. Processors without
# AVX2 take the portable code.
target_compile_definitions(maxton_core PUBLIC
  "$<$<COMPILE_LANGUAGE:CXX>:HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_SSSE3|HWY_SSE4)>")
if(MAXTON_CUDA)
  target_sources(maxton_core PRIVATE cuda/gpu.cpp)
  target_link_libraries(maxton_core PUBLIC CUDA::cudart_static)
else()
  target_sources(maxton_core PRIVATE no_gpu.cpp)
endif()
