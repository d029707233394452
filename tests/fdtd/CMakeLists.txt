maxton_test(fdtd_tests
  SOURCES cavity_test.cpp geometry_test.cpp harness.cpp radiation_test.cpp random_scene.cpp
          run_test.cpp schemes_test.cpp
  LIBRARIES maxton_fdtd)
