maxton_test(nbody_tests
  SOURCES forces_test.cpp orbits_test.cpp restart_test.cpp scene_test.cpp scenes.cpp
    sharing_test.cpp
  LIBRARIES maxton_nbody)
