maxton_test(config_tests
  SOURCES bodies_file_test.cpp fdtd_config_test.cpp nbody_config_test.cpp shipped_files_test.cpp
    sweep_test.cpp wall_time_test.cpp
  LIBRARIES maxton_config)
