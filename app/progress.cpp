#include "app/progress.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

#include "app/launcher.hpp"
#include "app/text.hpp"

namespace maxton::app {
namespace {

constexpr double kRedrawSeconds = 0.1;
// The gap between a log's lines doubles, from the first to the longest.
constexpr double kFirstLogSeconds = 2;
constexpr double kLongestLogGap = 60;
constexpr const char* kClearLine = "\r\033[K";

std::size_t terminal_width() {
  winsize size{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
  return size.ws_col > 0 ? size.ws_col : 80;
}

/// As many of the parts as fit, after `line`.
std::string joined(std::string line, const std::vector<std::string>& parts, std::size_t width) {
  for (const std::string& part : parts) {
    if (line.size() + 2 + part.size() > width) break;
    line += "  " + part;
  }
  return line.substr(0, width);
}

}  // namespace

ProgressDisplay::ProgressDisplay(const Workload& workload)
    : workload_(workload),
      // mpirun gives its ranks a terminal, even if its own output goes to a file.
      on_terminal_(isatty(STDOUT_FILENO) != 0 && !has_launcher()),
      next_update_(on_terminal_ ? 0 : kFirstLogSeconds) {}

ProgressDisplay::~ProgressDisplay() {
  if (on_terminal_) std::cout << kClearLine << std::flush;
}

void ProgressDisplay::update(const Simulation& simulation, double seconds) {
  const double now = shown_.seconds();
  if (now < next_update_) return;
  next_update_ = now + (on_terminal_ ? kRedrawSeconds : std::min(now, kLongestLogGap));

  const Progress progress = simulation.progress();
  const double done = std::clamp(progress.fraction, 0.0, 1.0);
  const std::string percent = fmt::format("{:3}%", static_cast<int>(100 * done));
  // In order of importance, for a narrow terminal.
  std::vector<std::string> parts;
  if (done > 0) parts.push_back(duration_text(seconds * (1 - done) / done) + " left");
  parts.push_back(rate_text(workload_, progress.steps, seconds));
  parts.push_back("step " + count_text(progress.steps));
  if (!progress.note.empty()) parts.push_back(progress.note);

  if (on_terminal_) {
    // A line that touches the last column wraps on some terminals.
    const std::size_t width = terminal_width() - 1;
    const std::size_t length = std::min<std::size_t>(width / 5, 40);
    const std::string filled(static_cast<std::size_t>(done * static_cast<double>(length)), '#');
    std::cout << kClearLine
              << joined(fmt::format("[{:-<{}}] {}", filled, length, percent), parts, width);
  } else {
    std::cout << joined(percent, parts, std::string::npos) << '\n';
  }
  std::cout << std::flush;
}

std::string rate_text(const Workload& workload, std::int64_t steps, double seconds) {
  return rate_text(workload.work_per_step * static_cast<double>(steps) / seconds, workload.work);
}

}  // namespace maxton::app
