#include "app/signals.hpp"

#include <atomic>
#include <csignal>
#include <ctime>
#include <initializer_list>

namespace maxton::app {
namespace {

/// Launchers may pass one signal on twice, so only a later one is the user insisting.
constexpr std::time_t kSecondsToInsist = 2;

std::atomic<std::time_t> first_asked = 0;

void ask_to_stop(int signal) {
  const std::time_t now = std::time(nullptr);
  if (first_asked == 0) {
    first_asked = now;
  } else if (signal == SIGINT && now - first_asked >= kSecondsToInsist) {
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
  }
}

}  // namespace

void turn_write_signals_into_errors() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

void catch_stop_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) std::signal(signal, ask_to_stop);
}

bool stop_was_asked() { return first_asked != 0; }

}  // namespace maxton::app
