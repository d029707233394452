#pragma once

#include <string>
#include <vector>

namespace maxton::app::slurm {

struct Reply {
  bool succeeded = false;
  std::string output;
  /// Its standard error, or why it could not be started.
  std::string complaint;
};

bool is_on_path(const std::string& program);

/// Runs a program from PATH to its end. No shell reads the words.
Reply call(std::vector<std::string> words);

}  // namespace maxton::app::slurm
