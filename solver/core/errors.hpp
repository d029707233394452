#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace maxton {

/// A scene that cannot be run. The message says what is wrong, and the fix.
class SceneError : public std::runtime_error {
 public:
  SceneError(std::string key, const std::string& message)
      : std::runtime_error(message), key_(std::move(key)) {}

  /// The dotted path of the part at fault, with list entries by index: "objects.2.radius".
  [[nodiscard]] const std::string& key() const { return key_; }

 private:
  std::string key_;
};

}  // namespace maxton
