maxton_test(nbody_tests
  SOURCES forces_test.cpp orbits_test.cpp scene_test.cpp scenes.cpp
  LIBRARIES maxton_nbody)
