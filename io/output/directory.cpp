#include "io/output/directory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>
#include <utility>

#include "io/output/draft.hpp"
#include "io/output/layout.hpp"
#include "io/output/result.hpp"

namespace maxton::io {
namespace {

namespace fs = std::filesystem;

std::string text_of(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

/// Until stepping starts, a folder that cannot be used is bad input.
template <class Action>
void as_input(const fs::path& folder, const Action& action) {
  try {
    action();
  } catch (const std::system_error& error) {
    throw InputError(fmt::format("{}: cannot write here ({}); choose another folder with -o",
                                 folder.string(), error.code().message()));
  }
}

/// Removes the copies of data files that only an earlier config named.
void remove_stale_data(const fs::path& records, const PortableConfig& config) {
  if (!fs::exists(records / kDataFolder)) return;
  for (const fs::path& folder : fs::directory_iterator(records / kDataFolder)) {
    const auto is_there = [&](const auto& copy) {
      return copy.first.parent_path().filename() == folder.filename();
    };
    if (std::ranges::none_of(config.data, is_there)) fs::remove_all(folder);
  }
}

/// The folders of the points that have begun, if this one holds a sweep.
std::vector<fs::path> begun_points(const fs::path& folder) {
  std::vector<fs::path> begun;
  for (std::size_t index = 0, count = sweep_points(folder); index < count; ++index) {
    const fs::path point = folder / layout::point(index);
    if (fs::exists(point / layout::kRecords)) begun.push_back(point);
  }
  return begun;
}

}  // namespace

RunDirectory::RunDirectory(fs::path path, const Team& team) : path_(std::move(path)), team_(team) {
  team_.on_first([&] {
    as_input(path_, [&] {
      if (fs::exists(path_) && !fs::is_directory(path_)) {
        throw std::system_error(std::make_error_code(std::errc::not_a_directory));
      }
      if (fs::exists(path_ / layout::kRecords)) hold();
    });
  });
}

void RunDirectory::hold() { ledger_.emplace(path_ / layout::kLedger, path_, team_.ranks().size()); }

RunDirectory::Contents RunDirectory::contents(const Config& config) const {
  Contents found = Contents::nothing;
  team_.on_first([&] { found = inspect(config); });
  return team_.ranks().gather_one(found).front();
}

RunDirectory::Contents RunDirectory::inspect(const Config& config) const {
  if (ledger_ && fs::exists(path_ / layout::kConfig)) {
    if (fingerprint_of(text_of(path_ / layout::kConfig)) != fingerprint_of(config.resolved)) {
      // A sweep that was only submitted has nothing to lose.
      const bool is_empty_sweep = sweep_points(path_) > 0 && begun_points(path_).empty();
      return is_empty_sweep ? Contents::nothing : Contents::other_run;
    }
    if (is_finished(path_ / layout::kResult)) return Contents::finished;
    return has_own_file(layout::kCheckpoint) ? Contents::checkpointed : Contents::begun;
  }
  const auto is_no_output = [&](const auto& entry) {
    const fs::path name = entry.path().filename();
    return name == layout::kRecords || name == layout::kJob || has_own_file(name);
  };
  const bool empty =
      !fs::exists(path_) || std::ranges::all_of(fs::directory_iterator(path_), is_no_output);
  return empty ? Contents::nothing : Contents::users_files;
}

double RunDirectory::free_bytes() const {
  return free_disk_bytes(path_) + (ledger_ ? ledger_->bytes() : 0);
}

bool RunDirectory::would_remove(const fs::path& file) const {
  const fs::path name = fs::relative(file, path_);
  for (const fs::path& point : begun_points(path_)) {
    if (point.filename() == *name.begin()) return RunDirectory(point, Team({})).would_remove(file);
  }
  return ledger_ && ledger_->lists(name) && !layout::is_record(name);
}

bool RunDirectory::has_own_file(const fs::path& name) const {
  return ledger_ && ledger_->lists(name) && fs::exists(path_ / name);
}

bool RunDirectory::has_users_file(const fs::path& name) const {
  return fs::exists(fs::symlink_status(path_ / name)) && !(ledger_ && ledger_->lists(name));
}

void RunDirectory::begin(const Config& config, const std::vector<fs::path>& names,
                         const Team::Action& save_first) {
  team_.on_first([&] { as_input(path_, [&] { make_room(names); }); });
  reopen(config, save_first);
}

void RunDirectory::make_room(const std::vector<fs::path>& names) {
  for (const fs::path& name : names) {
    if (has_users_file(name)) throw InputError(in_the_way(path_ / name));
    for (fs::path folder = name.parent_path(); !folder.empty(); folder = folder.parent_path()) {
      if (fs::is_regular_file(path_ / folder)) throw InputError(in_the_way(path_ / folder));
    }
  }
  if (!ledger_) {
    fs::create_directories(path_ / layout::kRecords);
    hold();
    if (fs::exists(path_ / layout::kConfig)) {
      throw InputError(fmt::format(
          "{}: another run has just written here; choose another folder with -o", path_.string()));
    }
  }
  remove_points();
  // These go first, so that a folder that is half cleared passes only for one at step 0.
  remove([](const fs::path& name) { return name == layout::kCheckpoint; });
  remove([](const fs::path& name) { return name == layout::kResult; });
  fs::remove(path_ / layout::kState);
  ledger_->clear();
}

void RunDirectory::remove_points() const {
  const Team alone({});
  const std::vector<fs::path> points = begun_points(path_);
  // Nothing is removed if a job is at work on any of them.
  for (const fs::path& point : points) const RunDirectory can_be_held(point, alone);
  for (const fs::path& point : points) {
    RunDirectory(point, alone).make_room({});
    fs::remove_all(point / layout::kRecords);
    if (fs::is_empty(point)) fs::remove(point);
  }
  for (std::size_t index = sweep_points(path_); index-- > 0;) {
    fs::remove(path_ / layout::point_config(layout::point(index)));
  }
}

void RunDirectory::open_drafts() {
  drafts_ = path_ / layout::kDrafts / std::to_string(std::random_device()());
  as_input(path_, [&] {
    tidy(false);
    fs::create_directories(drafts_);
  });
}

void RunDirectory::reopen(const Config& config, const Team::Action& save_first) {
  team_.on_first([&] { open_drafts(); });
  drafts_ = path_ / layout::kDrafts / team_.ranks().broadcast(drafts_.filename().string());
  team_.on_first([&] {
    save_first();
    save(config);
  });
  team_.together([&] {
    if (fs::exists(drafts_)) return;
    throw InputError(fmt::format(
        "{}: rank {} cannot see this folder; choose one on a shared file system with -o",
        path_.string(), team_.ranks().rank()));
  });
}

void RunDirectory::save(const Config& config) {
  // The config comes last, so that it never names a file that is not there yet.
  for (const auto& copy : config.portable.data) {
    const fs::path name = layout::kRecords / copy.first;
    if (fs::exists(path_ / name) && fs::equivalent(path_ / name, copy.second)) continue;
    Draft(*this, name).copy(copy.second).publish();
  }
  const std::string fingerprint_line = config.resolved.substr(0, config.resolved.find('\n') + 1);
  const std::string text = fingerprint_line + config.portable.text;
  if (text != text_of(path_ / layout::kConfig)) {
    Draft(*this, layout::kConfig).write_text(text).publish();
  }
  remove_stale_data(path_ / layout::kRecords, config.portable);
}

void RunDirectory::remove(const std::function<bool(const fs::path&)>& chosen) const {
  ledger_.value().remove_files(chosen);
}

void RunDirectory::sync() const { ledger_.value().sync(); }

void RunDirectory::tidy(bool finished) const {
  if (finished && has_own_file(layout::kCheckpoint)) {
    sync();
    fs::remove(path_ / layout::kCheckpoint);
  }
  // On NFS, a file that a dying rank holds open cannot be removed yet.
  std::error_code still_open;
  fs::remove_all(path_ / layout::kDrafts, still_open);
}

std::size_t sweep_points(const fs::path& folder) {
  std::ifstream config(folder / layout::kConfig);
  std::string fingerprint;
  std::string key;
  char equals = 0;
  std::size_t count = 0;
  std::getline(config, fingerprint) >> key >> equals >> count;
  return key == layout::kPointsKey ? count : 0;
}

double free_disk_bytes(const fs::path& folder) {
  fs::path existing = fs::absolute(folder);
  while (!fs::exists(existing)) existing = existing.parent_path();
  return static_cast<double>(fs::space(existing).available);
}

}  // namespace maxton::io
