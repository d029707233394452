add_subdirectory(core)
add_subdirectory(fdtd)
add_subdirectory(nbody)
