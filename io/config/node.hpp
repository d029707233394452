#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "solver/core/vec3.hpp"

namespace maxton::io {

struct Key;

/// One table, list or value of a config, with where it came from.
struct Node {
  struct Table {};
  struct List {};

  /// Its key in a table; empty in a list.
  std::string name{};
  /// As the user wrote it.
  std::variant<Table, List, bool, std::int64_t, double, std::string> value{};
  std::vector<Node> children{};
  /// "file:line", or the --set that gave it.
  std::string origin{};
  /// The line and column in its text.
  std::pair<std::size_t, std::size_t> position{};
  /// 0 in the file, n in the nth override.
  int layer = 0;

  // Set by complete().
  std::string path{};
  const Key* key = nullptr;

  // Set by convert_numbers().
  /// In the scene's units.
  double number = 0;
  /// Whether it means the same as its key's default, be it given or not.
  bool is_default = false;

  template <class T>
  [[nodiscard]] bool is() const {
    return std::holds_alternative<T>(value);
  }
  [[nodiscard]] const std::string& text() const { return std::get<std::string>(value); }
  [[nodiscard]] std::int64_t integer() const { return std::get<std::int64_t>(value); }
  [[nodiscard]] bool flag() const { return std::get<bool>(value); }
  /// Whether it is one of its key's choices, where the key also takes numbers.
  [[nodiscard]] bool is_choice() const;
  /// A list's entries, or a lone value as a list of one.
  [[nodiscard]] std::span<const Node> values() const;
  /// Three numbers, two numbers and zero, or one number three times.
  [[nodiscard]] Vec3 vec3() const;
  /// The numbers of values().
  [[nodiscard]] std::vector<double> numbers() const;
  /// The vec3() of each entry.
  [[nodiscard]] std::vector<Vec3> points() const;

  /// Null if there is no such child.
  [[nodiscard]] const Node* find(std::string_view child) const;
  [[nodiscard]] Node* find(std::string_view child);
  /// A child that the schema requires or fills in.
  [[nodiscard]] const Node& operator[](std::string_view child) const;
  [[nodiscard]] std::optional<double> optional_number(std::string_view child) const;

  /// Throws InputError, pointing here.
  [[noreturn]] void fail(std::string_view problem) const;
};

}  // namespace maxton::io
