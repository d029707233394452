#include "io/output/team.hpp"

#include <array>
#include <chrono>
#include <cstdlib>
#include <stdexcept>
#include <thread>
#include <utility>

#include "io/output/failure.hpp"

namespace maxton::io {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// How long a rank that has failed waits for the others.
constexpr auto kPatience = 10s;

/// Marks an error that all of a team are throwing, so that an outer call need not share it again.
struct Agreement {
  const Team* team;
};

template <class Error>
struct Agreed : Error, Agreement {
  Agreed(const std::string& message, const Team* team) : Error(message), Agreement{team} {}
};

/// MPI's own wait spins, which would take a core from the stepping.
bool completes_by(Clock::time_point limit, MPI_Request& request) {
  const auto start = Clock::now();
  for (auto now = start; now < limit; now = Clock::now()) {
    int done = 0;
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    if (done != 0) return true;
    if (now - start > 100us) std::this_thread::sleep_for(50us);
  }
  return false;
}

}  // namespace

Team::Team(Ranks ranks) : ranks_(std::move(ranks)) {
  if (ranks_.size() > 1) MPI_Comm_dup(MPI_COMM_WORLD, &communicator_);
}

Team::~Team() {
  if (ranks_.size() > 1) MPI_Comm_free(&communicator_);
}

bool Team::allows_threads() const {
  int level = MPI_THREAD_MULTIPLE;
  if (ranks_.size() > 1) MPI_Query_thread(&level);
  return level == MPI_THREAD_MULTIPLE;
}

void Team::together(const Action& action) const {
  if (ranks_.size() == 1) {
    action();
    return;
  }
  int status = 0;
  std::string message;
  try {
    action();
  } catch (const std::exception& error) {
    const auto* agreement = dynamic_cast<const Agreement*>(&error);
    if (agreement != nullptr && agreement->team == this) throw;
    status = exit_status_of(error);
    message = explain(error);
  }
  agree(status, std::move(message));
}

void Team::on_first(const Action& action) const {
  together([&] {
    if (ranks_.is_first()) action();
  });
}

void Team::agree(int status, std::string message) const {
  int first_failed = status == 0 ? ranks_.size() : ranks_.rank();
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Iallreduce(MPI_IN_PLACE, &first_failed, 1, MPI_INT, MPI_MIN, communicator_, &request);
  if (!completes_by(status == 0 ? Clock::time_point::max() : Clock::now() + kPatience, request)) {
    abort(status, message);
  }
  if (first_failed == ranks_.size()) return;

  std::array heading = {status, static_cast<int>(message.size())};
  MPI_Bcast(heading.data(), heading.size(), MPI_INT, first_failed, communicator_);
  const auto [shared_status, length] = heading;
  message.resize(length);
  MPI_Bcast(message.data(), length, MPI_CHAR, first_failed, communicator_);
  if (shared_status == kBadInput) throw Agreed<InputError>(message, this);
  throw Agreed<std::runtime_error>(message, this);
}

void Team::abort(int status, const std::string& message) const {
  // Several ranks may have got here. Each tells those after it to keep quiet.
  for (int later = ranks_.rank() + 1; later < ranks_.size(); ++later) {
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Isend(nullptr, 0, MPI_BYTE, later, 0, communicator_, &request);
    MPI_Request_free(&request);
  }
  MPI_Request notice = MPI_REQUEST_NULL;
  MPI_Irecv(nullptr, 0, MPI_BYTE, MPI_ANY_SOURCE, 0, communicator_, &notice);
  if (completes_by(Clock::now() + 1s, notice)) {
    std::this_thread::sleep_for(kPatience);
  } else {
    std::cerr.clear();
    print_failure(status, message);
  }
  MPI_Abort(MPI_COMM_WORLD, status);
  std::_Exit(status);
}

}  // namespace maxton::io
