#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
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

  void write(std::string_view text) const {
    while (!text.empty()) text.remove_prefix(check(::write(number_, text.data(), text.size())));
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

}  // namespace maxton::io
