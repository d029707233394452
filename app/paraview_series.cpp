#include "app/paraview_series.hpp"

#include <deque>
#include <utility>

#include "app/slabs.hpp"
#include "io/output/draft.hpp"
#include "io/output/layout.hpp"
#include "viz/collection.hpp"
#include "viz/pieces.hpp"
#include "viz/vtk_frame.hpp"

namespace maxton::app {

namespace fs = std::filesystem;
namespace layout = io::layout;

ParaViewSeries::ParaViewSeries(io::RunDirectory& directory, const io::Team& team, std::string name)
    : directory_(directory), team_(team), name_(std::move(name)) {}

void ParaViewSeries::add(const GridFrame& frame) {
  const std::vector<IndexBox> slabs = slabs_of(frame, team_.ranks().size());
  if (slabs.size() == 1) {
    team_.on_first([&] { add_whole(frame); });
  } else {
    add_pieces(frame, slabs);
  }
  times_.push_back(frame.time);
}

void ParaViewSeries::add(const BodyFrame& frame) {
  add_whole(frame);
  times_.push_back(frame.time);
}

template <class AnyFrame>
void ParaViewSeries::add_whole(const AnyFrame& frame) {
  const fs::path name = layout::frame(name_, frames(), viz::extension_of(frame));
  io::Draft(directory_, name)
      .write([&](const fs::path& path) { viz::write_vtk(path, frame); })
      .publish();
  list(frame.time, name);
}

void ParaViewSeries::add_pieces(const GridFrame& frame, const std::vector<IndexBox>& slabs) {
  std::deque<io::Draft> drafts;
  std::vector<viz::Piece> pieces;
  for (const IndexBox& slab : slabs) {
    const fs::path name = layout::piece(name_, frames(), pieces.size(), viz::extension_of(frame));
    drafts.emplace_back(directory_, name);
    pieces.push_back({.points = slab, .file = name.filename()});
  }
  team_.together([&] {
    if (volume(frame.part) == 0) return;
    drafts.at(team_.ranks().rank())
        .write([&](const fs::path& path) { viz::write_vtk(path, frame); })
        .sync();
  });
  team_.on_first([&] {
    for (io::Draft& draft : drafts) draft.publish();
    const fs::path name = layout::frame(name_, frames(), viz::format_of(frame).pieces_extension);
    io::Draft(directory_, name)
        .write([&](const fs::path& path) { viz::write_pieces(path, frame, pieces); })
        .publish();
    list(frame.time, name);
  });
}

void ParaViewSeries::list(double time, const fs::path& file) {
  const viz::Entry entry{.time = time, .file = file};
  if (frames() > 0) {
    viz::add_to_collection(directory_.path() / layout::collection(name_), entry);
    return;
  }
  io::Draft(directory_, layout::collection(name_))
      .write([&](const fs::path& path) { viz::write_collection(path, {entry}); })
      .publish();
}

void ParaViewSeries::relist() {
  // Frames differ in kind if the number of ranks has changed.
  const std::array extensions = {viz::kImage.extension, viz::kImage.pieces_extension,
                                 viz::kRectilinear.extension, viz::kRectilinear.pieces_extension,
                                 viz::extension_of(BodyFrame{})};
  std::vector<viz::Entry> entries;
  for (std::size_t index = 0; index < frames(); ++index) {
    for (const auto extension : extensions) {
      const fs::path file = layout::frame(name_, index, extension);
      if (fs::exists(directory_.path() / file)) entries.push_back({times_[index], file});
    }
  }
  io::Draft(directory_, layout::collection(name_))
      .write([&](const fs::path& path) { viz::write_collection(path, entries); })
      .publish();
}

void ParaViewSeries::sync() const {
  io::Descriptor(directory_.path() / layout::collection(name_), O_WRONLY).sync();
}

void ParaViewSeries::transfer(io::Checkpoint& checkpoint) {
  checkpoint.list("output/shown/" + name_, times_);
}

}  // namespace maxton::app
