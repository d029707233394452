find_package(Boost REQUIRED CONFIG COMPONENTS program_options)
find_package(Threads REQUIRED)

# `maxton init` carries the examples in the program.
file(GLOB examples LIST_DIRECTORIES false CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/configs/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${examples})
foreach(example IN LISTS examples)
  cmake_path(GET example FILENAME name)
  file(READ ${example} text)
  string(APPEND example_entries "{\"${name}\", R\"example(${text})example\"},\n")
endforeach()
configure_file(examples.cpp.in examples.cpp @ONLY)

add_executable(maxton
  check.cpp command_line.cpp cores.cpp edition.cpp init.cpp job.cpp job_options.cpp launcher.cpp
  machine.cpp main.cpp paraview_series.cpp placement.cpp progress.cpp recorder.cpp run.cpp
  run_commands.cpp run_loop.cpp schedule.cpp signals.cpp slabs.cpp status.cpp text.cpp worker.cpp
  slurm/outcome.cpp slurm/program.cpp slurm/queue.cpp slurm/request.cpp slurm/script.cpp
  slurm/submit.cpp sweep/index.cpp sweep/records.cpp sweep/spectra.cpp sweep/survey.cpp
  sweep/sweep.cpp ${CMAKE_CURRENT_BINARY_DIR}/examples.cpp)
target_compile_definitions(maxton PRIVATE MAXTON_VERSION="${PROJECT_VERSION}")
target_link_libraries(maxton PRIVATE
  maxton_config maxton_output maxton_viz maxton_fdtd maxton_nbody
  Boost::program_options Threads::Threads)
set_target_properties(maxton PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
