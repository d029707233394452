add_library(fdtd_harness STATIC exact.cpp harness.cpp random_scene.cpp)
target_link_libraries(fdtd_harness PUBLIC maxton_fdtd GTest::gtest)

file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
list(FILTER tests EXCLUDE REGEX "/ranks_test\\.cpp$")
maxton_test(fdtd_tests SOURCES ${tests} LIBRARIES fdtd_harness)

add_executable(fdtd_rank_tests ranks_test.cpp)
target_link_libraries(fdtd_rank_tests PRIVATE fdtd_harness)
set_target_properties(fdtd_rank_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
# Open MPI 4 and 5 need leave to run as root, and more ranks than there are cores.
set(launcher_settings OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
  OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe)
foreach(device cpu cuda)
  foreach(ranks 2 3 4 8)
    set(name Split.On${ranks}Ranks/${device})
    add_test(NAME ${name} COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks}
      $<TARGET_FILE:fdtd_rank_tests> --gtest_filter=*/${device})
    set_tests_properties(${name} PROPERTIES
      ENVIRONMENT "${launcher_settings}" SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]" TIMEOUT 300)
  endforeach()
endforeach()
