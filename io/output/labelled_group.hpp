#pragma once

#include <cstdint>
#include <map>
#include <numeric>
#include <string>
#include <vector>

#include "io/output/hdf5.hpp"

namespace maxton::io {

/// The axis along which a vector's x, y and z lie.
inline constexpr const char* kComponentAxis = "component";

/// A group of the result, in which every dataset has units, and is an axis or lies along axes.
class LabelledGroup {
 public:
  LabelledGroup(const hdf5::File& file, const std::string& path) : group_(file.group(path)) {}

  [[nodiscard]] const hdf5::Group& group() const { return group_; }

  template <class T>
  void add_axis(const std::string& name, const std::string& units, const std::vector<T>& values) {
    const auto& axis =
        axes_.emplace(name, group_.dataset(name, hdf5::Values(values.data()), {values.size()}))
            .first->second;
    axis.set_text("units", units);
    axis.make_axis(name);
  }

  /// An axis of 0, 1, 2 ..., unless the group has one of that name.
  void add_counting_axis(const std::string& name, std::int64_t size) {
    if (axes_.contains(name)) return;
    std::vector<std::int64_t> places(size);
    std::iota(places.begin(), places.end(), 0);
    add_axis(name, "1", places);
  }

  /// `axes` names one for each dimension.
  void label(const hdf5::Dataset& dataset, const std::string& units,
             const std::vector<std::string>& axes) const {
    dataset.set_text("units", units);
    for (unsigned i = 0; i < axes.size(); ++i) dataset.attach_axis(i, axes_.at(axes[i]));
  }

 private:
  hdf5::Group group_;
  std::map<std::string, hdf5::Dataset> axes_;
};

}  // namespace maxton::io
