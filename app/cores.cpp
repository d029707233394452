#include "app/cores.hpp"

#include <fmt/core.h>
#include <omp.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace maxton::app {
namespace {

cpu_set_t cores_of(pid_t process) {
  cpu_set_t cores{};
  sched_getaffinity(process, sizeof(cores), &cores);
  return cores;
}

/// The cores that mpirun had to hand out. srun hands out what was asked of it.
int cores_of_launcher() {
  if (std::getenv("OMPI_COMM_WORLD_SIZE") == nullptr) return 0;
  const cpu_set_t cores = cores_of(getppid());
  return CPU_COUNT(&cores);
}

}  // namespace

Cores divide_cores(const Ranks& ranks) {
  const cpu_set_t mine = cores_of(0);
  const std::vector<cpu_set_t> all = ranks.gather_one(mine);
  double share = 0;
  int used = 0;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    const auto users = std::ranges::count_if(
        ranks.local_ranks(), [&](int rank) { return CPU_ISSET(core, &all[rank]) != 0; });
    used += static_cast<int>(users > 0);
    if (CPU_ISSET(core, &mine)) share += 1.0 / static_cast<double>(users);
  }
  // With OMP_PROC_BIND, this thread's own mask is only one of the process's places.
  const double places = static_cast<double>(omp_get_num_procs()) / std::max(CPU_COUNT(&mine), 1);
  constexpr double kRounding = 1e-6;
  Cores cores{.share = std::max(static_cast<int>(share * places + kRounding), 1), .warning = ""};
  if (const int offered = cores_of_launcher(); used * places < offered) {
    cores.warning = fmt::format(
        "mpirun has bound the ranks to {} of this machine's {} cores; give it `--bind-to none`, or "
        "more ranks",
        used, offered);
  }
  return cores;
}

}  // namespace maxton::app
