#pragma once

// The names in a run's folder. They are part of the result format: see docs/results.md.

#include <fmt/core.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace maxton::io::layout {

inline constexpr std::int64_t kFormatVersion = 1;
inline constexpr std::int64_t kCheckpointVersion = 1;

inline constexpr std::string_view kResult = "result.h5";
inline constexpr std::string_view kCheckpoint = "checkpoint.h5";
/// Batch scripts and their logs. A folder that holds nothing else counts as empty, and a run never
/// touches them, even with --overwrite.
inline constexpr std::string_view kJob = "job";
inline constexpr std::string_view kRecords = ".maxton";
inline constexpr std::string_view kConfig = ".maxton/config.toml";
inline constexpr std::string_view kLedger = ".maxton/files";
inline constexpr std::string_view kState = ".maxton/state";
inline constexpr std::string_view kDrafts = ".maxton/drafts";

/// A sweep's folder has an index, and a run's folder for each point. Its config has only this key.
inline constexpr std::string_view kIndex = "index.csv";
inline constexpr std::string_view kPointsKey = "sweep_points";

/// The series that body frames form. Grid frames form one for each monitor, under its name.
inline constexpr std::string_view kBodySeries = "bodies";
/// A table's axis of this name only counts the rows.
inline constexpr std::string_view kRowNumber = "id";

/// Whether a name lies among the records, where all files are Maxton's.
inline bool is_record(const std::filesystem::path& name) { return *name.begin() == kRecords; }

inline std::string point(std::size_t index) { return fmt::format("{:03}", index); }

inline std::filesystem::path point_config(std::string_view point) {
  return fmt::format("{}/{}.toml", kRecords, point);
}

inline std::filesystem::path csv(std::string_view table) { return fmt::format("{}.csv", table); }

/// Where a sweep joins its points' copies of a table.
inline std::filesystem::path spectra(const std::filesystem::path& table) {
  return "spectra" / table.filename();
}

inline std::filesystem::path collection(std::string_view series) {
  return fmt::format("{}.pvd", series);
}

inline std::filesystem::path frame(std::string_view series, std::size_t index,
                                   std::string_view extension) {
  return fmt::format("frames/{}/{:06}.{}", series, index, extension);
}

/// The part of a frame that one rank wrote for ParaView.
inline std::filesystem::path piece(std::string_view series, std::size_t index, std::size_t piece,
                                   std::string_view extension) {
  return fmt::format("frames/{}/{:06}_{}.{}", series, index, piece, extension);
}

/// The HDF5 file whose frames start at `first`.
inline std::filesystem::path stored_frames(std::string_view series, std::size_t first) {
  return frame(series, first, "h5");
}

inline std::filesystem::path snapshot(std::size_t index) {
  return fmt::format("snapshots/snapshot_{:06}.hdf5", index);
}

struct FrameName {
  std::string series;
  std::size_t index = 0;
};

/// The frame, or the first frame, that a file with one of the names above holds.
inline std::optional<FrameName> frame_in(const std::filesystem::path& name) {
  const std::filesystem::path folder = name.parent_path();
  const std::string file = name.filename();
  const auto digits = file.find_first_of("0123456789");
  if (folder.empty() || digits == std::string::npos) return std::nullopt;
  const bool is_snapshot = folder == snapshot(0).parent_path();
  return FrameName{.series = is_snapshot ? std::string(kBodySeries) : folder.filename().string(),
                   .index = std::stoull(file.substr(digits))};
}

}  // namespace maxton::io::layout
