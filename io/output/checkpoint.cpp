#include "io/output/checkpoint.hpp"

#include <fmt/core.h>

#include <fstream>
#include <set>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "io/output/checksum.hpp"
#include "io/output/layout.hpp"
#include "io/output/shared_file.hpp"

namespace maxton::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kSealBytes = 16;

/// What follows the HDF5 data, which ends after `bytes`.
std::string seal_of(const fs::path& file, std::uint64_t bytes, const Team& team) {
  return fmt::format("{:0{}x}", checksum_of(file, bytes, team), kSealBytes);
}

/// The first rank's view of it: another machine's may lag.
std::uint64_t size_of(const fs::path& file, const Team& team) {
  std::uint64_t bytes = 0;
  team.on_first([&] { bytes = fs::file_size(file); });
  return team.ranks().gather_one(bytes).front();
}

class Saver : public Checkpoint {
 public:
  explicit Saver(SharedFile& file) : file_(file) {}

  [[nodiscard]] bool is_loading() const override { return false; }

  void text(const std::string& name, std::string& text) override {
    file_.lay_out([&](const hdf5::File& file) { file.set_text(name, text); });
  }
  void value(const std::string& name, std::int64_t& value) override { add(name, &value, {}); }
  void value(const std::string& name, double& value) override { add(name, &value, {}); }
  void list(const std::string& name, std::vector<double>& values) override {
    add(name, values.data(), {values.size()});
  }

  void block(const std::string& name, const Block& block, Values values) override {
    const hdf5::Values numbers(values);
    if (arrays_.insert(name).second) {
      file_.lay_out([&](const hdf5::File& file) {
        std::ignore =
            file.blank_dataset(name, numbers.number, {block.whole.begin(), block.whole.end()});
      });
    }
    file_.fill([&](const hdf5::File& file) { file.open_dataset(name).write(block, numbers); });
  }

 private:
  template <class T>
  void add(const std::string& name, const T* values, const hdf5::Shape& shape) {
    file_.lay_out([&](const hdf5::File& file) {
      std::ignore = file.dataset(name, hdf5::Values(values), shape);
    });
  }

  SharedFile& file_;
  std::set<std::string> arrays_;
};

/// Each rank reads for itself.
class Loader : public Checkpoint {
 public:
  explicit Loader(hdf5::File file) : file_(std::move(file)) {}

  [[nodiscard]] bool is_loading() const override { return true; }

  void text(const std::string& name, std::string& text) override { text = file_.text(name); }
  void value(const std::string& name, std::int64_t& value) override { read(name, {}, &value); }
  void value(const std::string& name, double& value) override { read(name, {}, &value); }
  void list(const std::string& name, std::vector<double>& values) override {
    const std::int64_t length = file_.open_dataset(name).shape().at(0);
    values.resize(length);
    read(name, {.whole = {length}, .offset = {0}, .count = {length}}, values.data());
  }

  void block(const std::string& name, const Block& block, Values values) override {
    std::visit([&](auto span) { read(name, block, span.data()); }, values);
  }

 private:
  template <class T>
  void read(const std::string& name, const Block& block, T* values) const {
    file_.open_dataset(name).read(block, values);
  }

  hdf5::File file_;
};

InputError unusable(const fs::path& path, const std::string& problem) {
  return InputError(fmt::format("{}: the checkpoint {}; remove it to start again from step 0",
                                path.string(), problem));
}

void check_origin(const fs::path& path, const Config& config) {
  std::int64_t version = 0;
  std::string fingerprint;
  try {
    const auto file = hdf5::File::open(path);
    version = file.integer("format_version");
    if (version == layout::kCheckpointVersion) fingerprint = file.text("fingerprint");
  } catch (const std::runtime_error& error) {
    throw unusable(path, fmt::format("is damaged ({})", error.what()));
  }
  if (version != layout::kCheckpointVersion) {
    throw InputError(fmt::format(
        "{}: the checkpoint has format version {}, and this program reads version {}; resume with "
        "the {} Maxton that wrote it",
        path.string(), version, layout::kCheckpointVersion,
        version > layout::kCheckpointVersion ? "newer" : "older"));
  }
  if (fingerprint != fingerprint_of(config.resolved)) {
    throw unusable(path, "belongs to a run of a different config");
  }
}

void check_seal(const fs::path& path, const Team& team) {
  const std::uint64_t bytes = size_of(path, team) - kSealBytes;
  const std::string expected = seal_of(path, bytes, team);
  team.on_first([&] {
    std::string found;
    std::ifstream(path).seekg(static_cast<std::streamoff>(bytes)) >> found;
    if (found != expected) throw unusable(path, "is damaged (its checksum is wrong)");
  });
}

}  // namespace

void save_checkpoint(RunDirectory& directory, const Team& team, const Config& config,
                     const Transfer& transfer) {
  SharedFile shared(directory, team, layout::kCheckpoint);
  shared.lay_out([&](const hdf5::File& file) {
    file.set_number("format_version", layout::kCheckpointVersion);
    file.set_text("fingerprint", std::string(fingerprint_of(config.resolved)));
  });
  Saver saver(shared);
  team.together([&] { transfer(saver); });

  Draft& draft = shared.close();
  const std::string seal = seal_of(draft.hidden(), size_of(draft.hidden(), team), team);
  team.on_first([&] {
    draft.write([&](const fs::path& path) {
      Descriptor(path, O_WRONLY | O_APPEND).write(seal);
      directory.sync();
    });
    draft.publish();
    directory.sync();
  });
}

void load_checkpoint(const RunDirectory& directory, const Team& team, const Config& config,
                     const Transfer& transfer) {
  const fs::path path = directory.path() / layout::kCheckpoint;
  team.on_first([&] { check_origin(path, config); });
  check_seal(path, team);
  Loader loader(made_together(team, [&] { return hdf5::File::open(path); }));
  team.together([&] { transfer(loader); });
}

}  // namespace maxton::io
