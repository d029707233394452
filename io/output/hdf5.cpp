#include "io/output/hdf5.hpp"

#include <hdf5.h>
#include <hdf5_hl.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <system_error>

namespace maxton::io::hdf5 {
namespace {

using Extent = std::vector<hsize_t>;

/// HDF5 gives the system's error number only inside the text of its innermost error.
[[noreturn]] void throw_last_error() {
  const int system_error = errno;
  std::string innermost = "unknown error";
  const auto keep = [](unsigned /*depth*/, const H5E_error2_t* error, void* text) {
    *static_cast<std::string*>(text) = error->desc;
    return herr_t{0};
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_DOWNWARD, keep, &innermost);
  constexpr std::string_view kMark = "errno = ";
  if (const auto mark = innermost.find(kMark); mark != std::string::npos) {
    throw std::system_error(std::stoi(innermost.substr(mark + kMark.size())),
                            std::generic_category());
  }
  // MPI-IO gives it only in errno.
  if (innermost == "file write failed" && system_error != 0) {
    throw std::system_error(system_error, std::generic_category());
  }
  throw std::runtime_error("HDF5: " + innermost);
}

template <class Status>
Status check(Status status) {
  if (status < 0) throw_last_error();
  return status;
}

/// The compound that h5py reads as a complex number.
hid_t complex_of(hid_t part) {
  const std::size_t bytes = H5Tget_size(part);
  const hid_t type = check(H5Tcreate(H5T_COMPOUND, 2 * bytes));
  check(H5Tinsert(type, "r", 0, part));
  check(H5Tinsert(type, "i", bytes, part));
  return type;
}

hid_t type_of(Number number) {
  static const std::array kTypes = {H5T_NATIVE_FLOAT,
                                    H5T_NATIVE_DOUBLE,
                                    H5T_NATIVE_INT64,
                                    H5T_NATIVE_UINT64,
                                    complex_of(H5T_NATIVE_FLOAT),
                                    complex_of(H5T_NATIVE_DOUBLE)};
  return kTypes.at(static_cast<std::size_t>(number));
}

/// Variable-length UTF-8, which h5py reads as str.
Handle text_type() {
  Handle type(H5Tcopy(H5T_C_S1));
  check(H5Tset_size(type.id(), H5T_VARIABLE));
  check(H5Tset_cset(type.id(), H5T_CSET_UTF8));
  return type;
}

Handle space_of(const Extent& extent, const hsize_t* limit = nullptr) {
  return Handle(extent.empty()
                    ? H5Screate(H5S_SCALAR)
                    : H5Screate_simple(static_cast<int>(extent.size()), extent.data(), limit));
}

Extent list_of(hsize_t entries, const Shape& entry) {
  Extent extent{entries};
  for (const auto size : entry) extent.push_back(size);
  return extent;
}

void select_entries(const Handle& space, hsize_t first, const Extent& list) {
  Extent start(list.size());
  start.at(0) = first;
  check(
      H5Sselect_hyperslab(space.id(), H5S_SELECT_SET, start.data(), nullptr, list.data(), nullptr));
}

bool is_empty(const Block& block) { return std::ranges::count(block.count, 0) > 0; }

/// The spaces of a block in memory and in the file.
std::pair<Handle, Handle> select_block(const Dataset& dataset, const Block& block) {
  if (dataset.shape() != block.whole) throw std::runtime_error("an array has the wrong shape");
  const Extent start(block.offset.begin(), block.offset.end());
  const Extent count(block.count.begin(), block.count.end());
  Handle stored(H5Dget_space(dataset.id()));
  if (!count.empty()) {
    check(H5Sselect_hyperslab(stored.id(), H5S_SELECT_SET, start.data(), nullptr, count.data(),
                              nullptr));
  }
  return {space_of(count), std::move(stored)};
}

Handle open_single_attribute(Id owner, const std::string& name) {
  Handle attribute(H5Aopen(owner, name.c_str(), H5P_DEFAULT));
  if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute.id())).id()) != 1) {
    throw std::runtime_error("the attribute " + name + " is not one value");
  }
  return attribute;
}

void write_attribute(Id owner, const std::string& name, hid_t type, const Extent& extent,
                     const void* data) {
  const Handle attribute(
      H5Acreate2(owner, name.c_str(), type, space_of(extent).id(), H5P_DEFAULT, H5P_DEFAULT));
  check(H5Awrite(attribute.id(), type, data));
}

Handle creating_groups() {
  Handle links(H5Pcreate(H5P_LINK_CREATE));
  check(H5Pset_create_intermediate_group(links.id(), 1));
  return links;
}

Handle placed_early() {
  Handle layout(H5Pcreate(H5P_DATASET_CREATE));
  check(H5Pset_alloc_time(layout.id(), H5D_ALLOC_TIME_EARLY));
  check(H5Pset_fill_time(layout.id(), H5D_FILL_TIME_NEVER));
  return layout;
}

Dataset create_dataset(Id group, const std::string& name, Number number, const Handle& space,
                       hid_t layout) {
  return Dataset(H5Dcreate2(group, name.c_str(), type_of(number), space.id(),
                            creating_groups().id(), layout, H5P_DEFAULT));
}

Handle file_access() {
  start_library();
  Handle access(H5Pcreate(H5P_FILE_ACCESS));
  // Without caches, a failure to write values shows at the call, not later in a destructor.
  check(H5Pset_sieve_buf_size(access.id(), 0));
  check(H5Pset_cache(access.id(), 0, 0, 0, 0));
  check(H5Pset_fclose_degree(access.id(), H5F_CLOSE_SEMI));
  // A file is never changed once others can see it, and some cluster file systems have no locks.
  check(H5Pset_file_locking(access.id(), false, true));
  return access;
}

}  // namespace

void start_library() {
  H5dont_atexit();
  // A thread-safe build keeps this setting for each thread.
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
}

Handle::Handle(Id id) : id_(check(id)) {}

Handle::~Handle() {
  if (id_ >= 0) H5Idec_ref(id_);
}

void Object::set_text(const std::string& name, const std::string& text) const {
  const char* characters = text.c_str();
  write_attribute(id(), name, text_type().id(), {}, static_cast<const void*>(&characters));
}

void Object::set_numbers(const std::string& name, Values values, const Shape& shape) const {
  write_attribute(id(), name, type_of(values.number), {shape.begin(), shape.end()}, values.data);
}

std::string Object::text(const std::string& name) const {
  const Handle attribute = open_single_attribute(id(), name);
  char* characters = nullptr;
  check(H5Aread(attribute.id(), text_type().id(), static_cast<void*>(&characters)));
  const std::unique_ptr<char, herr_t (*)(void*)> owner(characters, H5free_memory);
  return characters == nullptr ? "" : characters;
}

std::int64_t Object::integer(const std::string& name) const {
  std::int64_t value = 0;
  check(H5Aread(open_single_attribute(id(), name).id(), H5T_NATIVE_INT64, &value));
  return value;
}

void Dataset::make_axis(const std::string& name) const { check(H5DSset_scale(id(), name.c_str())); }

void Dataset::attach_axis(unsigned dimension, const Dataset& axis) const {
  check(H5DSattach_scale(id(), axis.id(), dimension));
}

std::vector<std::int64_t> Dataset::shape() const {
  const Handle space(H5Dget_space(id()));
  Extent extent(check(H5Sget_simple_extent_ndims(space.id())));
  check(H5Sget_simple_extent_dims(space.id(), extent.data(), nullptr));
  return {extent.begin(), extent.end()};
}

void Dataset::resize(std::uint64_t entries) const {
  const auto before = shape();
  check(H5Dset_extent(id(), list_of(entries, {before.begin() + 1, before.end()}).data()));
}

void Dataset::write(const Block& block, Values values) const {
  if (is_empty(block)) return;
  const auto [memory, stored] = select_block(*this, block);
  check(H5Dwrite(id(), type_of(values.number), memory.id(), stored.id(), H5P_DEFAULT, values.data));
}

void Dataset::read(const Block& block, Number number, void* values) const {
  if (is_empty(block)) return;
  const auto [memory, stored] = select_block(*this, block);
  check(H5Dread(id(), type_of(number), memory.id(), stored.id(), H5P_DEFAULT, values));
}

Group Group::group(const std::string& path) const {
  if (check(H5LTpath_valid(id(), path.c_str(), true)) > 0) {
    return Group(H5Gopen2(id(), path.c_str(), H5P_DEFAULT));
  }
  return Group(H5Gcreate2(id(), path.c_str(), creating_groups().id(), H5P_DEFAULT, H5P_DEFAULT));
}

Dataset Group::dataset(const std::string& name, Values values, const Shape& shape) const {
  const Handle space = space_of({shape.begin(), shape.end()});
  Dataset dataset = create_dataset(id(), name, values.number, space, H5P_DEFAULT);
  if (H5Sget_simple_extent_npoints(space.id()) > 0) {
    check(
        H5Dwrite(dataset.id(), type_of(values.number), H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data));
  }
  return dataset;
}

Dataset Group::open_dataset(const std::string& name) const {
  return Dataset(H5Dopen2(id(), name.c_str(), H5P_DEFAULT));
}

Dataset Group::blank_dataset(const std::string& name, Number number, const Shape& shape) const {
  return create_dataset(id(), name, number, space_of({shape.begin(), shape.end()}),
                        placed_early().id());
}

Dataset Group::growing_dataset(const std::string& name, Number number, const Shape& entry) const {
  // One chunk an entry makes one plain write of it, but a chunk must stay below 4 GiB.
  constexpr hsize_t kChunkValues = hsize_t{1} << 28;
  Extent chunk = list_of(1, entry);
  hsize_t values = check(H5Sget_simple_extent_npoints(space_of(chunk).id()));
  for (hsize_t& size : chunk) {
    const hsize_t pieces = (values + kChunkValues - 1) / kChunkValues;
    values /= size;
    size = (size + pieces - 1) / pieces;
    values *= size;
  }
  const Handle layout = placed_early();
  check(H5Pset_chunk(layout.id(), static_cast<int>(chunk.size()), chunk.data()));
  const Handle space = space_of(list_of(0, entry), list_of(H5S_UNLIMITED, entry).data());
  return create_dataset(id(), name, number, space, layout.id());
}

Dataset Group::virtual_dataset(const std::string& name, Number number, const Shape& entry,
                               std::span<const Part> parts) const {
  hsize_t entries = 0;
  for (const Part& part : parts) entries += part.entries;
  const Handle space = space_of(list_of(entries, entry));
  const Handle layout(H5Pcreate(H5P_DATASET_CREATE));
  const double missing = std::numeric_limits<double>::quiet_NaN();
  check(H5Pset_fill_value(layout.id(), H5T_NATIVE_DOUBLE, &missing));
  hsize_t first = 0;
  for (const Part& part : parts) {
    const Extent list = list_of(part.entries, entry);
    select_entries(space, first, list);
    // Not "all": a resumed run lengthens the last file.
    const Handle source = space_of(list);
    select_entries(source, 0, list);
    check(H5Pset_virtual(layout.id(), space.id(), part.file.c_str(), name.c_str(), source.id()));
    first += part.entries;
  }
  return create_dataset(id(), name, number, space, layout.id());
}

File File::create(const std::filesystem::path& path) {
  const Handle access = file_access();
  return File(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, access.id()));
}

File File::open(const std::filesystem::path& path) {
  const Handle access = file_access();
  return File(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access.id()));
}

File File::edit(const std::filesystem::path& path, MPI_Comm ranks) {
  const Handle access = file_access();
  if (ranks != MPI_COMM_NULL) check(H5Pset_fapl_mpio(access.id(), ranks, MPI_INFO_NULL));
  return File(H5Fopen(path.c_str(), H5F_ACC_RDWR, access.id()));
}

void File::close() { check(H5Fclose(release())); }

}  // namespace maxton::io::hdf5
