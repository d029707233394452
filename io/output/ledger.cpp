#include "io/output/ledger.hpp"

#include <fmt/core.h>
#include <sys/file.h>

#include <fstream>
#include <string>
#include <utility>

#include "io/config/config.hpp"

namespace maxton::io {

namespace fs = std::filesystem;

Ledger::Ledger(const fs::path& file, fs::path folder)
    : folder_(std::move(folder)), file_(file, O_RDWR | O_CREAT | O_APPEND) {
  // Any other failure means a file system without locks, which is no reason not to run.
  if (flock(file_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError(fmt::format(
        "{}: another run is writing here; wait for it, or choose another folder with -o",
        folder_.string()));
  }
  std::ifstream lines(file);
  // A last line without its end was cut short, and its file never written.
  for (std::string line; std::getline(lines, line) && !lines.eof();) {
    const fs::path name = fs::path(line).lexically_normal();
    if (name.has_filename() && name.is_relative() && *name.begin() != "..") names_.insert(name);
  }
}

bool Ledger::lists(const fs::path& name) const {
  const std::scoped_lock lock(mutex_);
  return names_.contains(name);
}

bool Ledger::empty() const {
  const std::scoped_lock lock(mutex_);
  return names_.empty();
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
  file_.write(name.string() + '\n');
  names_.insert(name);
}

void Ledger::remove_files() {
  const std::scoped_lock lock(mutex_);
  for (const fs::path& name : names_) {
    fs::remove(folder_ / name);
    fs::path parent = name.parent_path();
    while (!parent.empty() && rmdir((folder_ / parent).c_str()) == 0) parent = parent.parent_path();
  }
  file_.empty();
  names_.clear();
}

}  // namespace maxton::io
