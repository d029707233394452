#pragma once

// DIR/checkpoint.h5: an HDF5 file with a dataset for each piece of state, and then a checksum.
// Both functions are collective, and belong to the main thread.

#include <filesystem>
#include <functional>
#include <string>

#include "io/output/directory.hpp"
#include "solver/core/archive.hpp"

namespace maxton::io {

class Checkpoint : public Archive {
 public:
  /// The same on every rank.
  virtual void text(const std::string& name, std::string& text) = 0;
};

/// The one list of calls that saves a run's state, and loads it.
using Transfer = std::function<void(Checkpoint&)>;

/// Replaces the checkpoint once the new one, and all that was published before it, is on the disk.
void save_checkpoint(RunDirectory& directory, const Team& team, const Config& config,
                     const Transfer& transfer);

/// Throws InputError if the checkpoint is damaged, or is another format's or another run's.
void load_checkpoint(const RunDirectory& directory, const Team& team, const Config& config,
                     const Transfer& transfer);

}  // namespace maxton::io
