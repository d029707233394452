#pragma once

// What the user learns of an exception: a message and an exit status.

#include <exception>
#include <iostream>
#include <new>
#include <string>

#include "io/config/config.hpp"

namespace maxton::io {

inline constexpr int kFailed = 1;
inline constexpr int kBadInput = 2;
inline constexpr int kStopped = 75;

inline std::string explain(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

inline int exit_status_of(const std::exception& error) {
  return dynamic_cast<const InputError*>(&error) != nullptr ? kBadInput : kFailed;
}

/// A message about bad input starts with the place of the mistake instead.
inline void print_failure(int status, const std::string& message) {
  std::cerr << (status == kBadInput ? "" : "maxton: ") + message + '\n';
}

}  // namespace maxton::io
