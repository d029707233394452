#include "app/launcher.hpp"

#include <fmt/core.h>
#include <mpi.h>

#include <cstdlib>
#include <initializer_list>
#include <iostream>
#include <optional>

#include "io/config/config.hpp"
#include "io/config/text.hpp"
#include "io/output/hdf5.hpp"

namespace maxton::app {
namespace {

/// The first of these variables that is set.
std::optional<int> first_of(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const char* value = std::getenv(name)) return io::parse_all<int>(value);
  }
  return std::nullopt;
}

// Slurm's come last, since mpirun may itself run in a step. A batch script is not a step.
std::optional<int> launched_count() {
  return first_of({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"});
}
std::optional<int> rank_for_mpi() {
  return first_of({"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"});
}

void silence_unless_first(int rank) {
  if (rank == 0) return;
  std::cout.setstate(std::ios::badbit);
  std::cerr.setstate(std::ios::badbit);
}

[[noreturn]] void refuse_separate_copies(int count) {
  silence_unless_first(rank_for_mpi().value_or(first_of({"SLURM_PROCID"}).value_or(0)));
  throw io::InputError(fmt::format(
      "maxton: the launcher started {} separate copies, not the ranks of one run; use `srun "
      "--mpi=pmix`, or the mpirun of the MPI that Maxton was built with",
      count));
}

Ranks join_ranks() {
  // Starting MPI takes up to a second, which a lone process is spared.
  const auto count = launched_count();
  if (!has_launcher() || count == 1) return {};
  if (!rank_for_mpi()) refuse_separate_copies(count.value());

  io::hdf5::start_library();
  // This part of Open MPI 4.1 overflows a buffer when it opens a file with a long path.
  setenv("OMPI_MCA_sharedfp", "^lockedfile", /*overwrite=*/0);
  int granted = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_MULTIPLE, &granted);
  Ranks ranks = Ranks::world();
  if (count && ranks.size() == 1) refuse_separate_copies(*count);
  silence_unless_first(ranks.rank());
  return ranks;
}

}  // namespace

const Ranks& launched_ranks() {
  static const Ranks kRanks = join_ranks();
  return kRanks;
}

void leave_ranks() {
  int started = 0;
  MPI_Initialized(&started);
  if (started == 0) return;
  std::cout << std::flush;
  // A launcher kills all ranks when one exits with an error, so none leaves before the first.
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
}

bool has_launcher() { return launched_count() || rank_for_mpi(); }

}  // namespace maxton::app
