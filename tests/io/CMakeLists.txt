file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
maxton_test(config_tests SOURCES ${tests} LIBRARIES maxton_config)
