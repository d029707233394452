#pragma once

// What mpirun or srun, if either started this process, means for it.

#include "solver/core/ranks.hpp"

namespace maxton::app {

/// The processes that were started together with this one. The first call starts MPI if there are
/// several, and silences std::cout and std::cerr on all but the first. Throws InputError if they
/// are separate copies that cannot reach each other.
const Ranks& launched_ranks();

/// Ends MPI, if it was started. Comes after the last message.
void leave_ranks();

/// Whether mpirun or srun started this process, even as their only one.
bool has_launcher();

}  // namespace maxton::app
