#include <fmt/core.h>

#include <array>
#include <exception>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

#include "app/commands.hpp"
#include "app/launcher.hpp"
#include "app/run.hpp"
#include "app/signals.hpp"
#include "io/config/config.hpp"
#include "io/config/text.hpp"
#include "io/output/failure.hpp"

namespace maxton::app {
namespace {

struct Command {
  std::string_view name;
  std::string_view summary;
  void (*perform)(CommandLine&);
};

constexpr std::array kCommands = {
    Command{"run", "Run a simulation, and write its results for HDF5 readers and ParaView.", run},
    Command{"resume", "Continue a run from the checkpoint in its output folder.", resume},
    Command{"check", "Validate a config, and estimate its memory, disk and time.", check},
    Command{"submit", "Submit a run or a sweep to Slurm, as a job that requeues itself.", submit},
    Command{"status", "Show the progress of a run, a job or a sweep.", status},
    Command{"init", "List the examples, or write one into the current folder.", init},
};

std::string overview() {
  std::string text =
      "Maxton simulates electromagnetic fields (FDTD) and gravitating bodies (N-body).\n\n"
      "Usage: maxton COMMAND [options]\n\nCommands:\n";
  for (const Command& command : kCommands) {
    text += fmt::format("  {:8}{}\n", command.name, command.summary);
  }
  return text +
         "\n`maxton COMMAND --help` lists a command's options; `maxton --version` gives the "
         "version.";
}

void dispatch(const std::vector<std::string>& words) {
  if (words.empty()) throw io::InputError(overview());
  const std::string& first = words.front();
  if (first == "--help" || first == "-h" || first == "help") {
    std::cout << overview() << '\n';
    return;
  }
  if (first == "--version") {
    std::cout << "maxton " MAXTON_VERSION "\n";
    return;
  }
  io::Words known;
  for (const Command& command : kCommands) {
    if (command.name == first) {
      CommandLine line(command.name, command.summary, {words.begin() + 1, words.end()});
      command.perform(line);
      return;
    }
    known.push_back(command.name);
  }
  known.insert(known.end(), {"--help", "--version"});
  const std::string hint = first.ends_with(".toml")
                               ? fmt::format("did you mean `maxton run {}`?", first)
                               : io::suggest(first, known);
  throw io::InputError(fmt::format("maxton: unknown command '{}'; {}", first, hint));
}

}  // namespace
}  // namespace maxton::app

int main(int count, char** words) {
  using namespace maxton;
  app::turn_write_signals_into_errors();
  int status = 0;
  try {
    app::dispatch({words + 1, words + count});
  } catch (const std::exception& error) {
    const bool stopped = dynamic_cast<const app::Stopped*>(&error) != nullptr;
    status = stopped ? io::kStopped : io::exit_status_of(error);
    io::print_failure(status, io::explain(error));
  }
  app::leave_ranks();
  return status;
}
