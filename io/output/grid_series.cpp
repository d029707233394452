#include "io/output/grid_series.hpp"

#include <algorithm>
#include <utility>

#include "io/output/labelled_group.hpp"
#include "io/output/layout.hpp"

namespace maxton::io {
namespace {

/// The number of frames in the file that starts at frame `first`. A reader holds all the files of
/// a virtual dataset open, and HDF5 silently leaves out those past the system's limit, often 1,024.
/// So the first 64 frames have one each, and a million frames need fewer than 400.
std::size_t frames_in_file(std::size_t first) { return std::max<std::size_t>(first / 32, 1); }

std::size_t first_in_file_of(std::size_t frame) {
  std::size_t first = 0;
  while (first + frames_in_file(first) <= frame) first += frames_in_file(first);
  return first;
}

/// Where this rank's part goes, in a file whose last entry is `entry`.
Block block_of(const GridFrame& frame, std::int64_t entry) {
  const auto& [x, y, z] = frame.part;
  const auto& axes = frame.axes;
  return {.whole = {entry + 1, std::ssize(axes[2]), std::ssize(axes[1]), std::ssize(axes[0]), 3},
          .offset = {entry, z.begin, y.begin, x.begin, 0},
          .count = {1, z.size(), y.size(), x.size(), 3}};
}

}  // namespace

GridSeries::GridSeries(RunDirectory& directory, const Team& team, std::string monitor)
    : directory_(directory), team_(team), monitor_(std::move(monitor)) {}

void GridSeries::describe(const GridFrame& model) {
  axes_ = model.axes;
  for (const GridField& field : model.fields) {
    fields_.push_back(
        {.name = field.name, .units = field.units, .number = hdf5::Values(field.values).number});
  }
}

hdf5::Shape GridSeries::frame_shape() const {
  return {axes_[2].size(), axes_[1].size(), axes_[0].size(), 3};
}

void GridSeries::add(const GridFrame& frame, bool is_split) {
  if (fields_.empty()) describe(frame);
  const std::size_t index = published_times_.size() + waiting_times_.size();
  const std::size_t first = first_in_file_of(index);
  const auto entry = static_cast<std::int64_t>(index - first);
  // Held here meanwhile, so that a failure drops the damaged file.
  auto batch = std::move(batch_);
  if (!batch) {
    const auto name = layout::stored_frames(monitor_, first);
    batch = std::make_unique<SharedFile>(directory_, team_, name);
    // A checkpoint had the file published before it was full.
    if (entry > 0) batch->copy(directory_.path() / name);
  }
  const auto write_fields = [&](const hdf5::File& file) {
    for (const GridField& field : frame.fields) {
      file.open_dataset(field.name).write(block_of(frame, entry), hdf5::Values(field.values));
    }
  };
  batch->lay_out([&](const hdf5::File& file) {
    add_entry(file, entry, frame.time);
    if (!is_split) write_fields(file);
  });
  if (is_split) batch->fill(write_fields);
  waiting_times_.push_back(frame.time);
  batch_ = std::move(batch);
  if (index + 1 == first + frames_in_file(first)) flush();
}

void GridSeries::add_entry(const hdf5::File& file, std::int64_t entry, double time) const {
  if (entry == 0) {
    file.set_number("format_version", layout::kFormatVersion);
    file.growing_dataset("time", hdf5::Number::float64, {}).set_text("units", "s");
    for (const Field& field : fields_) {
      file.growing_dataset(field.name, field.number, frame_shape()).set_text("units", field.units);
    }
  }
  for (const Field& field : fields_) file.open_dataset(field.name).resize(entry + 1);
  const hdf5::Dataset times = file.open_dataset("time");
  times.resize(entry + 1);
  times.write({.whole = {entry + 1}, .offset = {entry}, .count = {1}}, hdf5::Values(&time));
}

void GridSeries::flush() {
  const auto batch = std::move(batch_);
  const auto times = std::exchange(waiting_times_, {});
  if (!batch) return;
  Draft& draft = batch->close();
  team_.on_first([&] { draft.publish(); });
  published_times_.insert(published_times_.end(), times.begin(), times.end());
}

void GridSeries::transfer(Checkpoint& checkpoint) {
  const std::string prefix = "output/stored/" + monitor_ + '/';
  checkpoint.list(prefix + "time", published_times_);
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    checkpoint.list(prefix + kAxisNames.at(axis), axes_.at(axis));
  }
  std::int64_t count = std::ssize(fields_);
  checkpoint.value(prefix + "fields", count);
  fields_.resize(count);
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    Field& field = fields_[i];
    const std::string place = prefix + std::to_string(i);
    auto number = static_cast<std::int64_t>(field.number);
    checkpoint.text(place + "/name", field.name);
    checkpoint.text(place + "/units", field.units);
    checkpoint.value(place + "/number", number);
    field.number = static_cast<hdf5::Number>(number);
  }
}

void GridSeries::present(const hdf5::File& result) const {
  const std::size_t frames = published_times_.size();
  if (frames == 0) return;
  std::vector<hdf5::Part> parts;
  for (std::size_t first = 0; first < frames; first += frames_in_file(first)) {
    parts.push_back({.file = layout::stored_frames(monitor_, first),
                     .entries = std::min(frames_in_file(first), frames - first)});
  }
  LabelledGroup monitor(result, "monitors/" + monitor_);
  monitor.add_axis("time", "s", published_times_);
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    monitor.add_axis({kAxisNames.at(axis)}, "m", axes_.at(axis));
  }
  monitor.add_counting_axis(kComponentAxis, 3);
  for (const Field& field : fields_) {
    monitor.label(monitor.group().virtual_dataset(field.name, field.number, frame_shape(), parts),
                  field.units, {"time", "z", "y", "x", kComponentAxis});
  }
}

}  // namespace maxton::io
