#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>
#include <system_error>

namespace maxton::io {

/// An open file, for what streams lack: syncs, locks, and the reason for a failure.
class Descriptor {
 public:
  Descriptor(const std::filesystem::path& path, int flags)
      : number_(check(::open(path.c_str(), flags | O_CLOEXEC, 0666))) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { ::close(number_); }

  [[nodiscard]] int number() const { return number_; }

  void seek(off_t offset) const { check(::lseek(number_, offset, SEEK_SET)); }
  /// Stops early at the file's end.
  void read(std::span<std::byte> bytes) const {
    while (const auto count = check(::read(number_, bytes.data(), bytes.size()))) {
      bytes = bytes.subspan(count);
    }
  }
  void write(std::string_view text) const {
    while (!text.empty()) text.remove_prefix(check(::write(number_, text.data(), text.size())));
  }
  /// Claims disk space, so that later writes there cannot run out of it.
  void reserve(off_t offset, off_t length) const {
    int error = EINTR;
    while (error == EINTR) error = posix_fallocate(number_, offset, length);
    if (error != 0) throw std::system_error(error, std::generic_category());
  }
  void sync() const { check(::fsync(number_)); }
  void empty() const { check(::ftruncate(number_, 0)); }

 private:
  template <class Result>
  static Result check(Result result) {
    if (result < 0) throw std::system_error(errno, std::generic_category());
    return result;
  }

  int number_;
};

/// Makes the names in a folder outlast a crash of the machine, where the file system offers that.
inline void sync_folder(const std::filesystem::path& folder) {
  if (std::filesystem::exists(folder)) ::fsync(Descriptor(folder, O_RDONLY).number());
}

}  // namespace maxton::io
