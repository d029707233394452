set(HDF5_PREFER_PARALLEL ON)
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C HL)

add_library(maxton_output STATIC
  csv.cpp directory.cpp gadget.cpp grid_series.cpp hdf5.cpp ledger.cpp result.cpp)
target_link_libraries(maxton_output PUBLIC maxton_core PRIVATE hdf5::hdf5_hl hdf5::hdf5)

if(HDF5_IS_PARALLEL)
  # hdf5.h then includes mpi.h, whose C++ bindings would need a library of their own.
  find_package(MPI REQUIRED COMPONENTS C)
  target_link_libraries(maxton_output PRIVATE MPI::MPI_C)
  target_compile_definitions(maxton_output PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
endif()
