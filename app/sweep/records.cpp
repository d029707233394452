#include "app/sweep/records.hpp"

#include <fmt/core.h>

#include <fstream>
#include <numeric>

#include "io/output/draft.hpp"
#include "io/output/layout.hpp"

namespace maxton::app::sweep {
namespace {

namespace fs = std::filesystem;
using Contents = io::RunDirectory::Contents;

/// A point's config starts with its values, as a comment.
constexpr std::string_view kComment = "# ";

}  // namespace

void save(const Survey& survey, bool afresh, io::RunDirectory& directory, const io::Team& team) {
  const auto save_points = [&] {
    // An earlier config must not come to stand for these points.
    if (afresh) fs::remove(directory.path() / io::layout::kConfig);
    io::Draft(directory, io::layout::kIndex).write_text(survey.index).publish();
    for (const std::size_t index : all_points(survey)) {
      const Point& point = survey.points[index];
      io::Draft(directory, saved_config("", index))
          .write_text(fmt::format("{}{}\n{}", kComment, point.values, point.config))
          .publish();
    }
  };
  if (afresh) {
    directory.begin(survey.whole, {io::layout::kIndex}, save_points);
  } else {
    directory.reopen(survey.whole, save_points);
  }
  team.on_first([&] {
    directory.sync();
    directory.tidy(false);
  });
}

fs::path saved_config(const fs::path& directory, std::size_t point) {
  return directory / io::layout::point_config(io::layout::point(point));
}

std::string saved_values(const fs::path& directory, std::size_t point) {
  std::string line;
  std::getline(std::ifstream(saved_config(directory, point)), line);
  return line.erase(0, kComment.size());
}

std::vector<std::size_t> all_points(const Survey& survey) {
  std::vector<std::size_t> points(survey.points.size());
  std::iota(points.begin(), points.end(), 0);
  return points;
}

std::vector<std::size_t> unfinished_points(const Survey& survey, const fs::path& directory) {
  const io::Team alone({});
  std::vector<std::size_t> points = all_points(survey);
  std::erase_if(points, [&](std::size_t point) {
    const fs::path folder = directory / io::layout::point(point);
    if (!is_directory(folder)) return false;
    const Contents contents =
        io::RunDirectory(folder, alone).contents({.resolved = survey.points[point].fingerprint});
    if (contents != Contents::other_run) return contents == Contents::finished;
    throw io::InputError(fmt::format(
        "{}: holds a run of a different config than this point of the sweep; move it away",
        folder.string()));
  });
  return points;
}

}  // namespace maxton::app::sweep
