#include "app/signals.hpp"

#include <atomic>
#include <csignal>

namespace maxton::app {
namespace {

std::atomic<bool> stop_asked = false;

}  // namespace

void turn_write_signals_into_errors() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

void catch_stop_signals() {
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int /*signal*/) { stop_asked = true; });
  }
}

bool stop_was_asked() { return stop_asked; }

}  // namespace maxton::app
