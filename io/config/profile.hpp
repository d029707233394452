#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace maxton::io {

struct Key;

/// What a user's Slurm site needs. profile_schema() says what each member means.
struct Profile {
  /// Empty for the site's default.
  std::string account;
  std::string partition;
  int cores_per_rank = 0;
  double longest_seconds = 0;
  std::string mpi;
  std::vector<std::string> setup;
  std::vector<std::string> sbatch;
};

const Key& profile_schema();

/// Where this user's profile is, or would be.
std::filesystem::path profile_path();

/// Gives the defaults if there is no such file. Throws InputError.
Profile load_profile(const std::filesystem::path& file);

}  // namespace maxton::io
