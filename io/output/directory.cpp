#include "io/output/directory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "io/config/config.hpp"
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

std::string in_the_way(const fs::path& file) {
  return fmt::format(
      "{}: this run needs that name, and Maxton did not write what is there; move it, or choose "
      "another folder with -o",
      file.string());
}

}  // namespace

RunDirectory::RunDirectory(fs::path path) : path_(std::move(path)) {
  as_input(path_, [&] {
    if (fs::exists(path_) && !fs::is_directory(path_)) {
      throw std::system_error(std::make_error_code(std::errc::not_a_directory));
    }
    if (fs::exists(path_ / layout::kRecords)) hold();
  });
}

void RunDirectory::hold() { ledger_.emplace(path_ / layout::kLedger, path_); }

RunDirectory::Contents RunDirectory::contents(const std::string& config) const {
  if (ledger_ && ledger_->lists(layout::kConfig) && fs::exists(path_ / layout::kConfig)) {
    if (text_of(path_ / layout::kConfig) != config) return Contents::other_run;
    return is_finished(path_ / layout::kResult) ? Contents::finished : Contents::unfinished;
  }
  const auto is_records = [](const auto& entry) {
    return entry.path().filename() == layout::kRecords;
  };
  const bool empty =
      !fs::exists(path_) || std::ranges::all_of(fs::directory_iterator(path_), is_records);
  return empty ? Contents::nothing : Contents::users_files;
}

double RunDirectory::free_bytes() const {
  return free_disk_bytes(path_) + (ledger_ ? ledger_->bytes() : 0);
}

bool RunDirectory::would_remove(const fs::path& file) const {
  return ledger_ && ledger_->lists(fs::relative(file, path_));
}

bool RunDirectory::has_users_file(const fs::path& name) const {
  return fs::exists(fs::symlink_status(path_ / name)) && !(ledger_ && ledger_->lists(name));
}

void RunDirectory::begin(const std::string& config, const std::vector<fs::path>& names) {
  as_input(path_, [&] {
    for (const fs::path& name : names) {
      if (has_users_file(name)) throw InputError(in_the_way(path_ / name));
      for (fs::path folder = name.parent_path(); !folder.empty(); folder = folder.parent_path()) {
        if (fs::is_regular_file(path_ / folder)) throw InputError(in_the_way(path_ / folder));
      }
    }
    if (!ledger_) {
      fs::create_directories(path_ / layout::kRecords);
      hold();
      if (!ledger_->empty()) {
        throw InputError(
            fmt::format("{}: another run has just written here; choose another folder with -o",
                        path_.string()));
      }
    }
    // The result goes first, so that a folder that is half cleared never passes for finished.
    if (ledger_->lists(layout::kResult)) fs::remove(path_ / layout::kResult);
    ledger_->remove_files();
    fs::remove_all(path_ / layout::kDrafts);
    fs::create_directory(path_ / layout::kDrafts);
  });
  Draft(*this, layout::kConfig)
      .write([&](const fs::path& file) { Descriptor(file, O_WRONLY | O_CREAT).write(config); })
      .publish();
}

Draft::Draft(RunDirectory& directory, fs::path name)
    : directory_(directory),
      name_(std::move(name)),
      hidden_(directory.path_ / layout::kDrafts / std::to_string(directory.drafts_++)) {}

Draft::~Draft() { unlink(hidden_.c_str()); }

Draft& Draft::write(const Writer& writer) {
  const auto failure = [&](const std::string& reason) {
    return std::runtime_error(
        fmt::format("cannot write {}: {}", (directory_.path_ / name_).string(), reason));
  };
  try {
    writer(hidden_);
  } catch (const std::system_error& error) {
    throw failure(error.code().message());
  } catch (const std::runtime_error& error) {
    throw failure(error.what());
  }
  return *this;
}

void Draft::publish() {
  const fs::path target = directory_.path_ / name_;
  if (directory_.has_users_file(name_)) throw std::runtime_error(in_the_way(target));
  write([&](const fs::path& hidden) {
    Descriptor(hidden, O_WRONLY).sync();
    // Listed first, so that a kill leaves no file of ours that passes for the user's.
    directory_.ledger_.value().add(name_);
    fs::create_directories(target.parent_path());
    fs::rename(hidden, target);
  });
}

double free_disk_bytes(const fs::path& folder) {
  fs::path existing = fs::absolute(folder);
  while (!fs::exists(existing)) existing = existing.parent_path();
  return static_cast<double>(fs::space(existing).available);
}

}  // namespace maxton::io
