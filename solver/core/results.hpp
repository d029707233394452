#pragma once

// The plain arrays that a solver hands to the writers.

#include <array>
#include <complex>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "solver/core/index_box.hpp"

namespace maxton {

struct Column {
  std::string name;
  std::string units;
  /// 1, or 3 for a vector, whose x, y and z lie side by side.
  int components = 1;
  std::vector<double> values;
};

struct ArrayAxis {
  /// The first column of the table, or an array of this name with this one axis. An axis of any
  /// other name counts 0, 1, 2 ...
  std::string name;
  std::int64_t size = 0;
};

/// Values of any shape, slowest axis first.
struct Array {
  std::string name;
  std::string units;
  std::vector<ArrayAxis> axes;
  std::variant<std::vector<double>, std::vector<std::complex<double>>,
               std::vector<std::complex<float>>>
      values;
};

/// Columns of one length. The first is the axis of the others.
struct Table {
  /// Its place in the result: "monitors/near", "diagnostics".
  std::string group;
  std::vector<Column> columns;
  /// The stem of its CSV copy; empty for none.
  std::string csv_name;
  /// Stored beside the columns, and left out of the CSV copy.
  std::vector<Array> arrays{};
  /// Lines that tell the user what was found.
  std::vector<std::string> summary{};
};

/// A vector at each point of a frame's `part`, as [z][y][x][3].
struct GridField {
  std::string name;
  std::string units;
  std::variant<std::span<const float>, std::span<const double>> values;
};

/// One snapshot of the fields, in SI. Every rank passes on its part of it.
struct GridFrame {
  std::string monitor;
  double time = 0;
  /// The points' coordinates along each axis.
  std::array<std::vector<double>, 3> axes;
  /// Zero along an axis whose points are not evenly spaced.
  Vec3 spacing{};
  /// The points whose values this rank holds; perhaps none.
  IndexBox part{};
  /// Along each axis, the points in the middle of `part` that other ranks hold. The values leave
  /// them out. Only a scene with mirror planes, on several ranks, has any.
  IndexBox gap{};
  std::vector<GridField> fields;
  /// Blocks until the values have arrived from the device. Any thread may call it.
  std::function<void()> wait = [] {};
  /// Owns the values. The solver has few such buffers, and waits for one to be released.
  std::shared_ptr<const void> storage;
};

/// A system of units, by its labels and its sizes in SI.
struct UnitSystem {
  std::string length;
  std::string mass;
  std::string time;
  double metres = 1;
  double kilograms = 1;
  double seconds = 1;
  /// G in these units.
  double gravitational_constant = 1;
};

/// One snapshot of the bodies, in input order. Every rank passes on the whole of it.
struct BodyFrame {
  double time = 0;
  UnitSystem units;
  std::vector<double> mass;
  std::vector<Vec3> position;
  std::vector<Vec3> velocity;
};

using Frame = std::variant<GridFrame, BodyFrame>;
using FrameSink = std::function<void(Frame)>;

}  // namespace maxton
