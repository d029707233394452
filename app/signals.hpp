#pragma once

namespace maxton::app {

/// A closed pipe or a limit on file size then fails the write, instead of killing the run.
void turn_write_signals_into_errors();

/// From now on SIGINT, SIGTERM and SIGUSR1 only ask the run to stop. A later SIGINT kills it.
void catch_stop_signals();
bool stop_was_asked();

}  // namespace maxton::app
