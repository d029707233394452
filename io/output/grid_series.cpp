#include "io/output/grid_series.hpp"

#include <optional>
#include <utility>
#include <variant>

#include "io/output/labelled_group.hpp"
#include "io/output/layout.hpp"

namespace maxton::io {
namespace {

/// A reader holds all the files of a virtual dataset open, and HDF5 silently leaves out those past
/// the system's limit, often 1,024. So a file takes this share of the frames before it: the first
/// 64 frames have one each, and a million frames need fewer than 400.
constexpr std::size_t kFramesBeforePerFrameHeld = 32;

hdf5::Values values_of(const GridField& field) {
  return std::visit([](auto values) { return hdf5::Values(values.data()); }, field.values);
}

}  // namespace

/// The file that is being filled.
struct GridSeries::Batch {
  Batch(RunDirectory& directory, std::filesystem::path file_name)
      : name(std::move(file_name)), draft(directory, name) {}

  std::filesystem::path name;
  Draft draft;
  std::optional<hdf5::File> file;
  std::vector<hdf5::Dataset> fields;
  std::vector<double> times;
};

GridSeries::GridSeries(RunDirectory& directory, const GridFrame& model)
    : directory_(directory), monitor_(model.monitor), axes_(model.axes) {
  for (const GridField& field : model.fields) {
    fields_.push_back(
        {.name = field.name, .units = field.units, .number = values_of(field).number});
  }
}

GridSeries::~GridSeries() = default;

hdf5::Shape GridSeries::frame_shape() const {
  return {axes_[2].size(), axes_[1].size(), axes_[0].size(), 3};
}

void GridSeries::add(const GridFrame& frame) {
  // Held here meanwhile, so that a failure drops the damaged file.
  auto batch =
      batch_ ? std::move(batch_)
             : std::make_unique<Batch>(directory_, layout::stored_frames(monitor_, times_.size()));
  batch->draft.write([&](const std::filesystem::path& path) {
    if (!batch->file) {
      const hdf5::File& file = batch->file.emplace(hdf5::File::create(path));
      for (const Field& field : fields_) {
        batch->fields.push_back(file.growing_dataset(field.name, field.number, frame_shape()));
        batch->fields.back().set_text("units", field.units);
      }
    }
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      batch->fields[i].append(values_of(frame.fields.at(i)));
    }
  });
  batch->times.push_back(frame.time);
  batch_ = std::move(batch);
  if (batch_->times.size() >= times_.size() / kFramesBeforePerFrameHeld) flush();
}

void GridSeries::flush() {
  const auto batch = std::move(batch_);
  if (!batch) return;
  const std::vector<double>& times = batch->times;
  batch->draft.write([&](const std::filesystem::path& /*path*/) {
    hdf5::File& file = batch->file.value();
    file.set_number("format_version", layout::kFormatVersion);
    file.dataset("time", hdf5::Values(times.data()), {times.size()}).set_text("units", "s");
    batch->fields.clear();
    file.close();
  });
  batch->draft.publish();
  parts_.push_back({.file = batch->name, .entries = times.size()});
  times_.insert(times_.end(), times.begin(), times.end());
}

void GridSeries::present(const hdf5::File& result) const {
  if (parts_.empty()) return;
  LabelledGroup monitor(result, "monitors/" + monitor_);
  monitor.add_axis("time", "s", times_);
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    monitor.add_axis({kAxisNames.at(axis)}, "m", axes_.at(axis));
  }
  monitor.add_component_axis();
  for (const Field& field : fields_) {
    monitor.label(monitor.group().virtual_dataset(field.name, field.number, frame_shape(), parts_),
                  field.units, {"time", "z", "y", "x", kComponentAxis});
  }
}

}  // namespace maxton::io
