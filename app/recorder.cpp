#include "app/recorder.hpp"

#include <memory>
#include <utility>

#include "app/text.hpp"
#include "io/output/csv.hpp"
#include "io/output/gadget.hpp"
#include "io/output/layout.hpp"
#include "viz/collection.hpp"
#include "viz/vtk_frame.hpp"

namespace maxton::app {
namespace {

namespace fs = std::filesystem;
namespace layout = io::layout;

std::string series_of(const GridFrame& frame) { return frame.monitor; }
std::string series_of(const BodyFrame& /*frame*/) { return std::string(layout::kBodySeries); }

std::vector<fs::path> series_files(const fdtd::Scene& scene) {
  std::vector<fs::path> names;
  for (const fdtd::Monitor& monitor : scene.monitors) {
    if (const auto* snapshot = std::get_if<fdtd::Snapshot>(&monitor)) {
      names.push_back(layout::collection(snapshot->name));
      names.push_back(layout::stored_frames(snapshot->name, 0));
      names.push_back(layout::frame(snapshot->name, 0, viz::extension_of(GridFrame{})));
    }
  }
  return names;
}

std::vector<fs::path> series_files(const nbody::Scene& /*scene*/) {
  return {layout::collection(layout::kBodySeries), layout::snapshot(0),
          layout::frame(layout::kBodySeries, 0, viz::extension_of(BodyFrame{}))};
}

}  // namespace

void Recorder::add(Frame frame) {
  const auto shared = std::make_shared<const Frame>(std::move(frame));
  const auto on_arrival = [&](auto action) {
    return [shared, action] {
      if (const auto* grid = std::get_if<GridFrame>(shared.get())) grid->wait();
      std::visit(action, *shared);
    };
  };
  storing_.post(on_arrival([this](const auto& arrived) { store(arrived); }));
  showing_.post(on_arrival([this](const auto& arrived) { show(arrived); }));
}

void Recorder::check() {
  storing_.check();
  showing_.check();
}

void Recorder::write(const fs::path& name, const io::Draft::Writer& writer) {
  io::Draft(directory_, name).write(writer).publish();
}

void Recorder::store(const GridFrame& frame) {
  grids_.try_emplace(frame.monitor, directory_, frame).first->second.add(frame);
}

void Recorder::store(const BodyFrame& frame) {
  write(layout::snapshot(snapshots_++),
        [&](const fs::path& path) { io::write_gadget(path, frame); });
}

template <class AnyFrame>
void Recorder::show(const AnyFrame& frame) {
  const std::string series = series_of(frame);
  const std::size_t index = frames_shown_[series]++;
  const fs::path name = layout::frame(series, index, viz::extension_of(frame));
  write(name, [&](const fs::path& path) { viz::write_vtk(path, frame); });
  if (index == 0) {
    write(layout::collection(series), viz::write_empty_collection);
    written_.push_back(layout::collection(series));
  }
  viz::add_to_collection(directory_.path() / layout::collection(series), frame.time, name);
}

void Recorder::finish(Simulation& simulation, io::RunRecord& record) {
  const auto attempt = [&](const std::function<void()>& action) {
    try {
      action();
    } catch (const std::exception& error) {
      record_failure(record, error);
    }
  };
  attempt([&] { storing_.finish(); });
  attempt([&] { showing_.finish(); });
  for (auto& grid : grids_) attempt([&] { grid.second.flush(); });

  std::vector<Table> tables;
  attempt([&] {
    tables = simulation.tables();
    for (const Table& table : tables) {
      if (table.csv_name.empty()) continue;
      write(layout::csv(table.csv_name), [&](const fs::path& path) { io::write_csv(path, table); });
      written_.push_back(layout::csv(table.csv_name));
    }
  });
  attempt([&] {
    write(layout::kResult,
          [&](const fs::path& path) { io::write_result(path, record, tables, grids_); });
    written_.emplace(written_.begin(), layout::kResult);
  });
}

std::vector<fs::path> planned_files(const io::Config& config, const std::vector<Table>& tables) {
  auto names = std::visit([](const auto& scene) { return series_files(scene); }, config.scene);
  names.emplace_back(layout::kResult);
  for (const Table& table : tables) {
    if (!table.csv_name.empty()) names.push_back(layout::csv(table.csv_name));
  }
  return names;
}

void record_failure(io::RunRecord& record, const std::exception& error) {
  if (record.status == io::Status::failed) return;
  record.status = io::Status::failed;
  record.ending = {.reason = "error", .failure = explain(error)};
}

}  // namespace maxton::app
