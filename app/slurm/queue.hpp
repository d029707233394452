#pragma once

// The job that was last submitted for a folder, and what Slurm says of it.

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace maxton::app::slurm {

/// Slurm's commands are missing, or its controller does not answer.
class QueueUnknown : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A job, or one task of an array, that has not left the queue.
struct Task {
  /// Its index in the array.
  std::optional<std::size_t> point;
  /// Such as "RUNNING on node7" or "PENDING (Priority)".
  std::string state;
};

struct Submission {
  std::string id;
  /// Empty unless the site has several.
  std::string cluster;
  /// Of the run or the sweep that the job performs.
  std::string fingerprint;

  /// Empty once the job has ended. Throws QueueUnknown.
  [[nodiscard]] std::vector<Task> tasks() const;
  /// Returns when the job has ended for good, however often it is requeued.
  void wait() const;
};

std::filesystem::path script_of(const std::filesystem::path& directory);
/// A sweep has a log for each point, named as its folder is.
std::filesystem::path log_of(const std::filesystem::path& directory,
                             const std::string& point = "slurm");

/// Hands the folder's script to sbatch, and notes the job in the folder.
Submission enqueue(const std::filesystem::path& directory, const std::string& fingerprint);
std::optional<Submission> last_submission(const std::filesystem::path& directory);

}  // namespace maxton::app::slurm
