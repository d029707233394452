find_package(GTest REQUIRED)
include(GoogleTest)

# Tests spend their time in the solver, so they need not be slow to compile.
add_compile_options(-O1)

# maxton_test(NAME SOURCES file... LIBRARIES target...) builds build/tests/NAME.
function(maxton_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${test_SOURCES})
  target_link_libraries(${name} PRIVATE ${test_LIBRARIES} GTest::gmock_main)
  target_precompile_headers(${name} PRIVATE <gmock/gmock.h>)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST)
endfunction()

add_subdirectory(fdtd)
add_subdirectory(nbody)
add_subdirectory(io)
