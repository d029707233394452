#pragma once

// The commands. Each returns if it succeeds, throws InputError on bad input, throws Stopped if it
// stops early with a checkpoint, and throws any other exception if it fails while running.

#include "app/command_line.hpp"

namespace maxton::app {

void run(CommandLine& line);
void resume(CommandLine& line);
void check(CommandLine& line);
void submit(CommandLine& line);
void status(CommandLine& line);
void init(CommandLine& line);

}  // namespace maxton::app
