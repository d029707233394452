#include "io/config/wall_time.hpp"

#include <gtest/gtest.h>

#include <map>

namespace maxton::io {
namespace {

TEST(WallTime, ReadsUnitsAndSlurmsForms) {
  const std::map<std::string_view, double> times = {
      {"2h", 7200},        {"90 s", 90},       {"0.5s", 0.5},     {"1h30m", 5400},
      {"15 min", 900},     {"1 d 2 h", 93600}, {"5", 300},        {"1:30", 90},
      {"04:00:00", 14400}, {"1-12", 129600},   {"1-0:30", 88200}, {"2-00:00:05", 172805}};
  for (const auto& [text, seconds] : times) EXPECT_EQ(parse_wall_time(text), seconds) << text;
}

TEST(WallTime, RefusesAllElse) {
  for (const char* text : {"", "0", "0s", "-5", "-5s", "h", "2 weeks", "1h30", "1:2:3:4", "1-2-3",
                           "1:", "inf", "nan", "1e300", "soon"}) {
    EXPECT_FALSE(parse_wall_time(text)) << text;
  }
}

}  // namespace
}  // namespace maxton::io
