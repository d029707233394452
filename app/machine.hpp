#pragma once

#include <string>

namespace maxton::app {

/// What so many processes like this one can take together without swapping, or passing a limit of
/// their own or of their cgroup.
double available_memory_bytes(int processes = 1);

std::string cpu_name();

}  // namespace maxton::app
