#pragma once

#include <gtest/gtest.h>

#include <string>

#include "solver/core/device.hpp"

namespace maxton::test {

/// A test that runs once for each device, and reports a skip where there is no GPU.
class OnEachDevice : public testing::TestWithParam<Device> {
 protected:
  void SetUp() override {
    if (device() == Device::cuda && !find_gpu()) GTEST_SKIP() << "no GPU";
  }
  static Device device() { return GetParam(); }
};

class OnGpu : public testing::Test {
 protected:
  void SetUp() override {
    if (!find_gpu()) GTEST_SKIP() << "no GPU";
  }
};

inline std::string device_suffix(const testing::TestParamInfo<Device>& info) {
  return std::string(name_of(info.param));
}

}  // namespace maxton::test

#define MAXTON_ON_EACH_DEVICE(Suite)                                                            \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(maxton::Device::cpu, maxton::Device::cuda), \
                           maxton::test::device_suffix)
