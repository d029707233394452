#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

#include "solver/core/archive.hpp"

namespace maxton::test {

/// Saves until start_loading(). It throws on what a file would refuse too: a name saved twice, an
/// unknown name, or a block that does not fit. Parts of an array that nobody saved load as NaN.
class MemoryArchive final : public Archive {
 public:
  void start_loading() { is_loading_ = true; }
  [[nodiscard]] bool is_loading() const override { return is_loading_; }

  void value(const std::string& name, std::int64_t& value) override { whole(name, value); }
  void value(const std::string& name, double& value) override { whole(name, value); }
  void list(const std::string& name, std::vector<double>& values) override { whole(name, values); }

  void block(const std::string& name, const Block& block, Values values) override {
    if (!is_loading_ && !entries_.contains(name)) {
      const double unset = std::numeric_limits<double>::quiet_NaN();
      entries_[name] = Array{block.whole, std::vector<double>(volume(block.whole), unset)};
    }
    auto& array = find<Array>(name);
    require(array.shape == block.whole, name, "has another shape");
    std::visit([&](auto span) { copy_block(name, array, block, span); }, values);
  }

 private:
  using Sizes = std::vector<std::int64_t>;
  struct Array {
    Sizes shape;
    std::vector<double> values;
  };

  static void require(bool holds, const std::string& name, const char* fault) {
    if (!holds) throw std::logic_error(name + " " + fault);
  }

  static std::int64_t volume(const Sizes& sizes) {
    return std::reduce(sizes.begin(), sizes.end(), std::int64_t{1}, std::multiplies{});
  }

  /// Where a block's `index`th value lies in the whole array.
  static std::int64_t place_of(const Block& block, std::int64_t index) {
    std::int64_t place = 0;
    std::int64_t stride = 1;
    for (std::size_t axis = block.whole.size(); axis-- > 0;) {
      place += (block.offset[axis] + index % block.count[axis]) * stride;
      index /= block.count[axis];
      stride *= block.whole[axis];
    }
    return place;
  }

  template <class T>
  T& find(const std::string& name) {
    require(entries_.contains(name), name, "was not saved");
    return std::get<T>(entries_.at(name));
  }

  template <class T>
  void whole(const std::string& name, T& value) {
    if (is_loading_) {
      value = find<T>(name);
    } else {
      require(entries_.emplace(name, value).second, name, "was saved twice");
    }
  }

  template <class Real>
  void copy_block(const std::string& name, Array& array, const Block& block,
                  std::span<Real> values) const {
    require(std::ssize(values) == volume(block.count), name, "has a block of the wrong length");
    if (values.empty()) return;
    for (std::size_t axis = 0; axis < block.whole.size(); ++axis) {
      const std::int64_t offset = block.offset.at(axis);
      require(offset >= 0 && offset + block.count.at(axis) <= block.whole[axis], name,
              "has a block outside it");
    }
    for (std::int64_t index = 0; index < std::ssize(values); ++index) {
      double& stored = array.values[place_of(block, index)];
      if (is_loading_) {
        values[index] = static_cast<Real>(stored);
      } else {
        stored = values[index];
      }
    }
  }

  std::map<std::string, std::variant<std::int64_t, double, std::vector<double>, Array>> entries_;
  bool is_loading_ = false;
};

}  // namespace maxton::test
