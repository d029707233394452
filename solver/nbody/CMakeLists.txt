add_library(maxton_nbody STATIC
  diagnostics.cpp failures.cpp groups.cpp layout.cpp leapfrog.cpp plan.cpp plummer.cpp rank_sum.cpp
  run.cpp state.cpp timeline.cpp validation.cpp
  cpu/forces.cpp cpu/leapfrog.cpp cpu/pair_kernels.cpp)
target_link_libraries(maxton_nbody PUBLIC maxton_core)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Interleaving the pairs' long dependency chains gains a tenth.
  set_source_files_properties(cpu/pair_kernels.cpp PROPERTIES COMPILE_OPTIONS -fschedule-insns
    SKIP_PRECOMPILE_HEADERS ON)
endif()
if(MAXTON_CUDA)
  target_sources(maxton_nbody PRIVATE cuda/forces.cu cuda/leapfrog.cu)
  # The pair loop is limited by register reads, and this leaves it fewer clashes among them.
  set_source_files_properties(cuda/forces.cu PROPERTIES COMPILE_OPTIONS
    -Xptxas=--register-usage-level=10)
endif()
