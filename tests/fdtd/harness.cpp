#include "tests/fdtd/harness.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <stdexcept>

namespace maxton::fdtd::test {
namespace {

const Table& table_of(const Outcome& outcome, const std::string& group) {
  const auto table = std::ranges::find(outcome.tables, group, &Table::group);
  if (table == outcome.tables.end()) throw std::out_of_range(group);
  return *table;
}

template <class Item>
const Item& named(const std::vector<Item>& items, std::string_view name) {
  const auto item = std::ranges::find(items, name, &Item::name);
  if (item == items.end()) throw std::out_of_range(std::string(name));
  return *item;
}

StoredArray stored(const Array& array) {
  StoredArray copy;
  for (const ArrayAxis& axis : array.axes) copy.shape.push_back(axis.size);
  std::visit([&](const auto& values) { copy.values.assign(values.begin(), values.end()); },
             array.values);
  return copy;
}

bool is_probe(const Table& table) {
  return table.columns.size() == 3 && table.columns[1].name == "E";
}

/// NaN and infinity are results too, where both runs have them.
void expect_same_numbers(std::vector<double> actual, std::vector<double> expected, double tolerance,
                         const std::string& name) {
  for (std::size_t i = 0; i < std::min(actual.size(), expected.size()); ++i) {
    if ((std::isnan(actual[i]) && std::isnan(expected[i])) ||
        (std::isinf(actual[i]) && actual[i] == expected[i])) {
      actual[i] = expected[i] = 0;
    }
  }
  EXPECT_LE(relative_difference(actual, expected), tolerance) << name;
}

void expect_same_table(const Table& actual, const Table& expected, double tolerance) {
  ASSERT_EQ(actual.columns.size(), expected.columns.size());
  ASSERT_EQ(actual.arrays.size(), expected.arrays.size());
  for (std::size_t i = 0; i < expected.columns.size(); ++i) {
    expect_same_numbers(actual.columns[i].values, expected.columns[i].values, tolerance,
                        expected.columns[i].name);
  }
  const auto numbers_of = [](const Array& array) {
    std::vector<double> numbers;
    for (const std::complex<double>& value : stored(array).values) {
      numbers.insert(numbers.end(), {value.real(), value.imag()});
    }
    return numbers;
  };
  for (std::size_t i = 0; i < expected.arrays.size(); ++i) {
    expect_same_numbers(numbers_of(actual.arrays[i]), numbers_of(expected.arrays[i]), tolerance,
                        expected.arrays[i].name);
  }
}

Signal signal_of(const Outcome& outcome, const std::string& group, int column, int component) {
  const Table& table = table_of(outcome, group);
  const Column& values = table.columns.at(column);
  Signal signal{table.columns[0].values, {}};
  for (std::size_t row = 0; row < signal.time.size(); ++row) {
    signal.value.push_back(values.values[row * values.components + component]);
  }
  return signal;
}

}  // namespace

Scene empty_scene(const Vec3& size, double spacing, Boundary sides, double shortest,
                  double longest) {
  Scene scene;
  scene.region.size = size;
  scene.spacing = Vec3{spacing, spacing, spacing};
  scene.boundary.fill({sides, sides});
  scene.band = {kLightSpeed / longest, kLightSpeed / shortest};
  return scene;
}

void set_points(Scene& scene, int points) {
  Band& band = scene.band;
  band.points.clear();
  for (int i = 0; i < points; ++i) {
    band.points.push_back(std::lerp(band.low, band.high, points > 1 ? i / (points - 1.0) : 0.5));
  }
}

FrameSink keep_frames(std::vector<StoredFrame>& frames, const Ranks& ranks) {
  return [&frames, ranks](const Frame& any) {
    const auto& frame = std::get<GridFrame>(any);
    frame.wait();
    const auto& [x, y, z] = frame.axes;
    StoredFrame& stored = frames.emplace_back(StoredFrame{frame.time, frame.axes, {}});
    for (const GridField& field : frame.fields) {
      std::vector<double> whole(3 * x.size() * y.size() * z.size());
      std::size_t next = 0;
      for_each_index(frame.part, [&](const Index3& point) {
        const std::size_t place = 3 * ((point[2] * y.size() + point[1]) * x.size() + point[0]);
        for (int c = 0; c < 3; ++c) {
          whole[place + c] =
              std::visit([&](auto values) -> double { return values[next++]; }, field.values);
        }
      });
      ranks.sum(whole);
      stored.fields.push_back(std::move(whole));
    }
  };
}

Outcome run(const Scene& scene, Device device, const Numerics& numerics, const Ranks& ranks) {
  std::vector<StoredFrame> frames;
  const auto simulation = make_plan(scene, numerics)->start(device, ranks);
  return {maxton::test::run_to_end(*simulation, keep_frames(frames, ranks)), std::move(frames)};
}

void expect_same(const Outcome& actual, const Outcome& expected, double tolerance) {
  ASSERT_EQ(expected.ending.failure, "");
  ASSERT_EQ(actual.steps, expected.steps);
  ASSERT_EQ(actual.frames.size(), expected.frames.size());
  for (std::size_t i = 0; i < expected.frames.size(); ++i) {
    for (const int field : {0, 1}) {
      EXPECT_LE(
          relative_difference(actual.frames[i].fields[field], expected.frames[i].fields[field]),
          tolerance);
    }
  }
  ASSERT_EQ(actual.tables.size(), expected.tables.size());
  // A probe may sit where there is next to no field, so all are held to the strongest.
  std::vector<double> actual_probes;
  std::vector<double> expected_probes;
  for (std::size_t i = 0; i < expected.tables.size(); ++i) {
    const Table& table = expected.tables[i];
    SCOPED_TRACE(table.group);
    if (!is_probe(table)) {
      expect_same_table(actual.tables[i], table, tolerance);
      continue;
    }
    for (const int column : {1, 2}) {
      std::ranges::copy(actual.tables[i].columns[column].values, back_inserter(actual_probes));
      std::ranges::copy(table.columns[column].values, back_inserter(expected_probes));
    }
  }
  EXPECT_LE(relative_difference(actual_probes, expected_probes), tolerance);
}

const std::vector<double>& column_of(const Outcome& outcome, std::string_view monitor,
                                     std::string_view name) {
  return named(table_of(outcome, "monitors/" + std::string(monitor)).columns, name).values;
}

StoredArray array_of(const Outcome& outcome, std::string_view monitor, std::string_view name) {
  return stored(named(table_of(outcome, "monitors/" + std::string(monitor)).arrays, name));
}

std::complex<double> StoredArray::at(std::initializer_list<std::int64_t> index) const {
  std::int64_t place = 0;
  for (std::size_t a = 0; a < shape.size(); ++a) place = place * shape[a] + std::data(index)[a];
  return values.at(place);
}

double Signal::peak() const {
  return std::abs(std::ranges::max(value, {}, [](double each) { return std::abs(each); }));
}

std::complex<double> Signal::phasor(double frequency) const {
  std::complex<double> sum;
  for (std::size_t i = 0; i < time.size(); ++i) {
    sum += value[i] * std::polar(1.0, 2 * std::numbers::pi * frequency * time[i]);
  }
  return sum;
}

double Signal::resonance_near(double frequency) const {
  // A smooth window keeps the other resonances from pulling on this one's peak.
  Signal windowed = *this;
  for (std::size_t i = 0; i < time.size(); ++i) {
    windowed.value[i] *= std::pow(std::sin(std::numbers::pi * time[i] / time.back()), 4);
  }
  constexpr int kTries = 10;
  double reach = 0.03 * frequency;
  for (int round = 0; round < 6; ++round, reach /= kTries) {
    const double middle = frequency;
    double best = 0;
    for (int i = -kTries; i <= kTries; ++i) {
      const double candidate = middle + reach * i / kTries;
      const double strength = std::abs(windowed.phasor(candidate));
      if (strength > best) std::tie(best, frequency) = std::pair(strength, candidate);
    }
  }
  return frequency;
}

Signal probe_signal(const Outcome& outcome, std::string_view probe, int component) {
  return signal_of(outcome, "monitors/" + std::string(probe), 1 + component / 3, component % 3);
}

Signal source_signal(const Outcome& outcome, std::string_view source) {
  return signal_of(outcome, "sources/" + std::string(source), 1, 0);
}

double relative_difference(const std::vector<double>& actual, const std::vector<double>& expected) {
  if (actual.size() != expected.size()) return kInfinity;
  double difference = 0;
  double largest = 0;
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (!std::isfinite(actual[i] - expected[i])) return kInfinity;
    difference = std::max(difference, std::abs(actual[i] - expected[i]));
    largest = std::max(largest, std::abs(expected[i]));
  }
  return difference == 0 ? 0 : difference / largest;
}

}  // namespace maxton::fdtd::test
