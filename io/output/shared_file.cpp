#include "io/output/shared_file.hpp"

#include <utility>

namespace maxton::io {
namespace {

namespace fs = std::filesystem;

void close_if_open(std::optional<hdf5::File>& file) {
  if (!file) return;
  hdf5::File closing = std::move(*file);
  file.reset();
  closing.close();
}

}  // namespace

void SharedFile::copy(const fs::path& original) {
  team_.on_first([&] { draft_.copy(original); });
}

void SharedFile::lay_out(const Change& change) {
  end_writing();
  team_.on_first([&] {
    draft_.write([&](const fs::path& path) {
      if (!for_layout_) {
        for_layout_.emplace(fs::exists(path) ? hdf5::File::edit(path) : hdf5::File::create(path));
      }
      change(*for_layout_);
    });
  });
}

void SharedFile::fill(const Change& change) {
  if (!for_values_) {
    end_layout();
    // A rank that fails inside MPI's collective open can hang the others, so each tries alone
    // first.
    team_.together([&] {
      draft_.write([](const fs::path& path) { const Descriptor can_open(path, O_RDWR); });
    });
  }
  team_.together([&] {
    draft_.write([&](const fs::path& path) {
      if (!for_values_) for_values_.emplace(hdf5::File::edit(path, team_.communicator()));
      change(*for_values_);
    });
  });
}

Draft& SharedFile::close() {
  end_layout();
  end_writing();
  team_.together([&] { draft_.sync(); });
  return draft_;
}

void SharedFile::end_layout() {
  team_.on_first([&] {
    draft_.write([&](const fs::path& path) {
      close_if_open(for_layout_);
      const auto bytes = fs::file_size(path);
      if (bytes > reserved_bytes_) {
        Descriptor(path, O_RDWR).reserve(reserved_bytes_, bytes - reserved_bytes_);
      }
      reserved_bytes_ = bytes;
    });
  });
}

void SharedFile::end_writing() {
  if (!for_values_) return;
  team_.together(
      [&] { draft_.write([&](const fs::path& /*path*/) { close_if_open(for_values_); }); });
}

}  // namespace maxton::io
