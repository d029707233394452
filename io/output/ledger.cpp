#include "io/output/ledger.hpp"

#include <fmt/core.h>

#include <chrono>
#include <fstream>
#include <string>
#include <thread>
#include <utility>

#include "io/config/config.hpp"

namespace maxton::io {
namespace {

namespace fs = std::filesystem;

/// An open file description's lock, unlike flock(), can be looked at without being taken. Its
/// length tells others how many ranks the holder has.
struct flock lock_for(int ranks) {
  struct flock lock{};
  lock.l_type = F_WRLCK;
  lock.l_len = ranks;
  return lock;
}

/// 0 if nobody holds the file.
off_t ranks_holding(const Descriptor& file) {
  auto lock = lock_for(1);
  const bool is_held = fcntl(file.number(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
  return is_held ? lock.l_len : 0;
}

bool take_lock(const Descriptor& file, int ranks) {
  using namespace std::chrono_literals;
  constexpr auto kPause = 20ms;
  const auto lock = lock_for(ranks);
  // A killed process takes a moment to let go, and ranks outlive a killed mpirun by a second or so.
  const auto patience = ranks_holding(file) > 1 ? 3000ms : 300ms;
  for (auto waited = 0ms; waited < patience; waited += kPause) {
    if (fcntl(file.number(), F_OFD_SETLK, &lock) == 0) return true;
    // Any other failure means a file system without locks, which is no reason not to run.
    if (errno != EAGAIN && errno != EACCES) return true;
    std::this_thread::sleep_for(kPause);
  }
  return false;
}

}  // namespace

Ledger::Ledger(const fs::path& file, fs::path folder, int ranks)
    : folder_(std::move(folder)), file_(file, O_RDWR | O_CREAT) {
  if (!take_lock(file_, ranks)) {
    throw InputError(fmt::format(
        "{}: another run is writing here; wait for it, or choose another folder with -o",
        folder_.string()));
  }
  std::ifstream lines(file);
  // A last line without its end was cut short, and its file never written.
  for (std::string line; std::getline(lines, line) && !lines.eof();) {
    const fs::path name = fs::path(line).lexically_normal();
    if (name.has_filename() && name.is_relative() && *name.begin() != "..") names_.insert(name);
    length_ += std::ssize(line) + 1;
  }
}

bool Ledger::is_held(const fs::path& file) {
  return fs::exists(file) && ranks_holding(Descriptor(file, O_RDONLY)) > 0;
}

bool Ledger::lists(const fs::path& name) const {
  const std::scoped_lock lock(mutex_);
  return names_.contains(name);
}

double Ledger::bytes() const {
  const std::scoped_lock lock(mutex_);
  double total = 0;
  for (const fs::path& name : names_) {
    std::error_code missing;
    const auto size = fs::file_size(folder_ / name, missing);
    if (!missing) total += static_cast<double>(size);
  }
  return total;
}

void Ledger::add(const fs::path& name) {
  const std::scoped_lock lock(mutex_);
  if (names_.contains(name)) return;
  const std::string line = name.string() + '\n';
  file_.seek(length_);
  file_.write(line);
  length_ += std::ssize(line);
  names_.insert(name);
}

void Ledger::remove_files(const std::function<bool(const fs::path&)>& chosen) const {
  const std::scoped_lock lock(mutex_);
  for (const fs::path& name : names_) {
    if (!chosen(name)) continue;
    fs::remove(folder_ / name);
    fs::path parent = name.parent_path();
    while (!parent.empty() && rmdir((folder_ / parent).c_str()) == 0) parent = parent.parent_path();
  }
}

void Ledger::clear() {
  remove_files([](const fs::path& /*name*/) { return true; });
  const std::scoped_lock lock(mutex_);
  file_.empty();
  names_.clear();
  length_ = 0;
}

void Ledger::sync() const {
  const std::scoped_lock lock(mutex_);
  file_.sync();
  std::set<fs::path> folders;
  for (fs::path name : names_) {
    while (!name.empty() && folders.insert(name.parent_path()).second) name = name.parent_path();
  }
  for (const fs::path& folder : folders) sync_folder(folder_ / folder);
}

}  // namespace maxton::io
