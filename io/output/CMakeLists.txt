set(HDF5_PREFER_PARALLEL ON)
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C HL)
if(NOT HDF5_IS_PARALLEL)
  message(FATAL_ERROR "Maxton needs an HDF5 built with MPI; load one, or point HDF5_ROOT at it.")
endif()

add_library(maxton_output STATIC
  checkpoint.cpp checksum.cpp csv.cpp directory.cpp draft.cpp gadget.cpp grid_series.cpp hdf5.cpp
  ledger.cpp result.cpp run_state.cpp shared_file.cpp tables.cpp team.cpp)
target_link_libraries(maxton_output
  PUBLIC maxton_config maxton_core PRIVATE hdf5::hdf5_hl hdf5::hdf5)
