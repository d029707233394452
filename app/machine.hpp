#pragma once

#include <string>

namespace maxton::app {

/// What this process can take without swapping, or passing a limit of its own or of its cgroup.
double available_memory_bytes();

std::string cpu_name();

}  // namespace maxton::app
