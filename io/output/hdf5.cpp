#include "io/output/hdf5.hpp"

#include <hdf5.h>
#include <hdf5_hl.h>

#include <array>
#include <cstdlib>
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
  throw std::runtime_error("HDF5: " + innermost);
}

template <class Status>
Status check(Status status) {
  if (status < 0) throw_last_error();
  return status;
}

hid_t type_of(Number number) {
  const std::array types = {H5T_NATIVE_FLOAT, H5T_NATIVE_DOUBLE, H5T_NATIVE_INT64,
                            H5T_NATIVE_UINT64};
  return types.at(static_cast<std::size_t>(number));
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

void write_attribute(Id owner, const std::string& name, hid_t type, const Extent& extent,
                     const void* data) {
  const Handle attribute(
      H5Acreate2(owner, name.c_str(), type, space_of(extent).id(), H5P_DEFAULT, H5P_DEFAULT));
  check(H5Awrite(attribute.id(), type, data));
}

Dataset create_dataset(Id group, const std::string& name, Number number, const Handle& space,
                       hid_t layout) {
  return Dataset(H5Dcreate2(group, name.c_str(), type_of(number), space.id(), H5P_DEFAULT, layout,
                            H5P_DEFAULT));
}

Handle file_access() {
  // The library's clean-up at exit crashes on a file that could not be closed.
  H5dont_atexit();
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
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
  const Handle attribute(H5Aopen(id(), name.c_str(), H5P_DEFAULT));
  if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute.id())).id()) != 1) {
    throw std::runtime_error("the attribute " + name + " is not one text");
  }
  char* characters = nullptr;
  check(H5Aread(attribute.id(), text_type().id(), static_cast<void*>(&characters)));
  const std::unique_ptr<char, herr_t (*)(void*)> owner(characters, H5free_memory);
  return characters == nullptr ? "" : characters;
}

void Dataset::make_axis(const std::string& name) const { check(H5DSset_scale(id(), name.c_str())); }

void Dataset::attach_axis(unsigned dimension, const Dataset& axis) const {
  check(H5DSattach_scale(id(), axis.id(), dimension));
}

void Dataset::append(Values entry) const {
  const Handle before(H5Dget_space(id()));
  Extent extent(check(H5Sget_simple_extent_ndims(before.id())));
  check(H5Sget_simple_extent_dims(before.id(), extent.data(), nullptr));
  const hsize_t last = extent.at(0)++;
  check(H5Dset_extent(id(), extent.data()));
  const Handle after(H5Dget_space(id()));
  extent.at(0) = 1;
  select_entries(after, last, extent);
  const Handle memory = space_of(extent);
  check(H5Dwrite(id(), type_of(entry.number), memory.id(), after.id(), H5P_DEFAULT, entry.data));
}

Group Group::group(const std::string& path) const {
  if (check(H5LTpath_valid(id(), path.c_str(), true)) > 0) {
    return Group(H5Gopen2(id(), path.c_str(), H5P_DEFAULT));
  }
  const Handle links(H5Pcreate(H5P_LINK_CREATE));
  check(H5Pset_create_intermediate_group(links.id(), 1));
  return Group(H5Gcreate2(id(), path.c_str(), links.id(), H5P_DEFAULT, H5P_DEFAULT));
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
  const Handle layout(H5Pcreate(H5P_DATASET_CREATE));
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
    check(H5Pset_virtual(layout.id(), space.id(), part.file.c_str(), name.c_str(),
                         space_of(list).id()));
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

void File::close() { check(H5Fclose(release())); }

}  // namespace maxton::io::hdf5
