#include "app/slurm/program.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "io/config/text.hpp"

namespace maxton::app::slurm {
namespace {

/// Takes what a child writes to one stream. Unlike a pipe, it never fills.
class Capture {
 public:
  Capture(posix_spawn_file_actions_t& actions, int stream)
      : file_(memfd_create("capture", MFD_CLOEXEC)) {
    posix_spawn_file_actions_adddup2(&actions, file_, stream);
  }
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;
  ~Capture() { close(file_); }

  [[nodiscard]] std::string text() const {
    std::string text = io::read_text(fmt::format("/proc/self/fd/{}", file_));
    if (text.ends_with('\n')) text.pop_back();
    return text;
  }

 private:
  int file_;
};

}  // namespace

bool is_on_path(const std::string& program) {
  const char* path = std::getenv("PATH");
  return path != nullptr && std::ranges::any_of(io::split(path, ':'), [&](std::string_view folder) {
           return access((std::filesystem::path(folder) / program).c_str(), X_OK) == 0;
         });
}

Reply call(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const Capture output(actions, STDOUT_FILENO);
  const Capture complaint(actions, STDERR_FILENO);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments.front(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return {false, "", fmt::format("{}: {}", words.front(), std::strerror(error))};
  int status = 0;
  const bool succeeded = waitpid(child, &status, 0) == child && status == 0;
  return {succeeded, output.text(), complaint.text()};
}

}  // namespace maxton::app::slurm
