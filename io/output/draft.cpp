#include "io/output/draft.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "io/output/layout.hpp"

namespace maxton::io {
namespace {

namespace fs = std::filesystem;

/// The file's own name differs from run to run too, since Open MPI names a semaphore after it, and
/// a kill may leave that taken.
fs::path hidden_path(const fs::path& drafts, const fs::path& name) {
  return drafts / std::to_string(fs::hash_value(drafts.filename() / name));
}

}  // namespace

Draft::Draft(RunDirectory& directory, fs::path name)
    : directory_(directory),
      name_(std::move(name)),
      hidden_(hidden_path(directory.drafts_, name_)) {}

Draft::~Draft() {
  if (directory_.ledger_) unlink(hidden_.c_str());
}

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

Draft& Draft::write_text(std::string_view text) {
  return write([&](const fs::path& hidden) { Descriptor(hidden, O_WRONLY | O_CREAT).write(text); });
}

Draft& Draft::copy(const fs::path& original) {
  return write([&](const fs::path& hidden) {
    fs::copy_file(original, hidden);
    fs::permissions(hidden, fs::perms::owner_write, fs::perm_options::add);
  });
}

Draft& Draft::sync() {
  return write([](const fs::path& hidden) { Descriptor(hidden, O_WRONLY).sync(); });
}

void Draft::publish() {
  const fs::path target = directory_.path_ / name_;
  const bool is_record = layout::is_record(name_);
  if (!is_record && directory_.has_users_file(name_)) throw std::runtime_error(in_the_way(target));
  sync().write([&](const fs::path& hidden) {
    // Listed first, so that a kill leaves no file of ours that passes for the user's.
    if (!is_record) directory_.ledger_.value().add(name_);
    fs::create_directories(target.parent_path());
    fs::rename(hidden, target);
    // The ledger syncs the names of all other files, before a checkpoint.
    if (is_record) sync_folder(target.parent_path());
  });
}

std::string in_the_way(const fs::path& file) {
  return fmt::format(
      "{}: this run needs that name, and Maxton did not write what is there; move it, or choose "
      "another folder with -o",
      file.string());
}

}  // namespace maxton::io
