#include "app/recorder.hpp"

#include <memory>
#include <utility>

#include "app/slabs.hpp"
#include "io/output/csv.hpp"
#include "io/output/failure.hpp"
#include "io/output/gadget.hpp"
#include "io/output/layout.hpp"
#include "viz/vtk_frame.hpp"

namespace maxton::app {
namespace {

namespace fs = std::filesystem;
namespace layout = io::layout;

const std::string kBodySeries(layout::kBodySeries);

bool has_bodies(const io::Config& config) {
  return std::holds_alternative<nbody::Scene>(config.scene);
}

std::vector<std::string> grid_series_of(const io::Config& config) {
  if (has_bodies(config)) return {};
  std::vector<std::string> names;
  for (const fdtd::Monitor& monitor : std::get<fdtd::Scene>(config.scene).monitors) {
    if (const auto* snapshot = std::get_if<fdtd::Snapshot>(&monitor)) {
      names.push_back(snapshot->name);
    }
  }
  return names;
}

}  // namespace

Recorder::Recorder(io::RunDirectory& directory, const io::Team& team, const io::Config& config)
    : directory_(directory),
      team_(team),
      storing_team_(team.ranks()),
      showing_team_(team.ranks()),
      storing_(team.allows_threads()),
      showing_(team.allows_threads()) {
  for (const std::string& name : grid_series_of(config)) {
    grids_.try_emplace(name, directory, storing_team_, name);
    shown_.try_emplace(name, directory, showing_team_, name);
  }
  if (has_bodies(config)) shown_.try_emplace(kBodySeries, directory, showing_team_, kBodySeries);
}

void Recorder::add(Frame frame) {
  std::visit([&](auto& any_frame) { post(std::move(any_frame)); }, frame);
}

void Recorder::post(GridFrame frame) {
  const auto slab = std::make_shared<const GridFrame>(gather_slab(std::move(frame), team_.ranks()));
  const bool is_split = slabs_of(*slab, team_.ranks().size()).size() > 1;
  storing_.post([this, slab, is_split] {
    slab->wait();
    storing_team_.together([&] { grids_.at(slab->monitor).add(*slab, is_split); });
  });
  showing_.post([this, slab] {
    slab->wait();
    showing_team_.together([&] { shown_.at(slab->monitor).add(*slab); });
  });
}

void Recorder::post(BodyFrame frame) {
  if (!team_.ranks().is_first()) return;
  const auto bodies = std::make_shared<const BodyFrame>(std::move(frame));
  storing_.post([this, bodies] {
    write(layout::snapshot(snapshots_++),
          [&](const fs::path& path) { io::write_gadget(path, *bodies); });
  });
  showing_.post([this, bodies] { shown_.at(kBodySeries).add(*bodies); });
}

void Recorder::check() {
  storing_.check();
  showing_.check();
}

void Recorder::catch_up() {
  storing_.wait();
  showing_.wait();
  team_.together([&] { check(); });
  for (auto& grid : grids_) grid.second.flush();
}

void Recorder::transfer(io::Checkpoint& checkpoint) {
  checkpoint.value("output/snapshots", snapshots_);
  for (auto& grid : grids_) grid.second.transfer(checkpoint);
  for (auto& series : shown_) series.second.transfer(checkpoint);
}

void Recorder::rewind() {
  team_.on_first([&] {
    for (auto& series : shown_) series.second.relist();
    directory_.remove([&](const fs::path& name) {
      const auto frame = layout::frame_in(name);
      return frame && frame->index >= shown_.at(frame->series).frames();
    });
  });
}

void Recorder::write(const fs::path& name, const io::Draft::Writer& writer) {
  io::Draft(directory_, name).write(writer).publish();
}

void Recorder::finish(Simulation& simulation, io::RunRecord& record) {
  const auto attempt = [&](const io::Team::Action& action) {
    try {
      team_.together(action);
    } catch (const std::exception& error) {
      record_failure(record, error);
    }
  };
  const auto attempt_on_first = [&](const io::Team::Action& action) {
    attempt([&] { team_.on_first(action); });
  };
  attempt([&] { catch_up(); });
  // If one series has failed, the others' last frames are still worth having.
  for (auto& grid : grids_) attempt([&] { grid.second.flush(); });
  std::vector<Table> tables;
  attempt([&] { tables = simulation.tables(); });
  for (const Table& table : tables) {
    findings_.insert(findings_.end(), table.summary.begin(), table.summary.end());
  }

  attempt_on_first([&] {
    for (const auto& [name, series] : shown_) {
      if (series.frames() == 0) continue;
      series.sync();
      written_.push_back(layout::collection(name));
    }
    for (const Table& table : tables) {
      if (table.csv_name.empty()) continue;
      write(layout::csv(table.csv_name), [&](const fs::path& path) { io::write_csv(path, table); });
      written_.push_back(layout::csv(table.csv_name));
    }
  });
  attempt_on_first([&] {
    write(layout::kResult,
          [&](const fs::path& path) { io::write_result(path, record, tables, grids_); });
    written_.emplace(written_.begin(), layout::kResult);
  });
}

std::vector<fs::path> planned_files(const io::Config& config, const std::vector<Table>& tables) {
  std::vector<fs::path> names{layout::kResult, layout::kCheckpoint};
  for (const std::string& series : grid_series_of(config)) {
    names.insert(names.end(), {layout::collection(series), layout::stored_frames(series, 0),
                               layout::frame(series, 0, viz::kImage.extension),
                               layout::frame(series, 0, viz::kRectilinear.extension)});
  }
  if (has_bodies(config)) {
    names.insert(names.end(), {layout::collection(kBodySeries), layout::snapshot(0),
                               layout::frame(kBodySeries, 0, viz::extension_of(BodyFrame{}))});
  }
  for (const Table& table : tables) {
    if (!table.csv_name.empty()) names.push_back(layout::csv(table.csv_name));
  }
  return names;
}

void record_failure(io::RunRecord& record, const std::exception& error) {
  if (record.status == io::Status::failed) return;
  record.status = io::Status::failed;
  record.ending = {.reason = "error", .failure = io::explain(error)};
}

}  // namespace maxton::app
