#pragma once

#include <map>

#include "io/config/fdtd/common.hpp"
#include "solver/fdtd/scene/material.hpp"

namespace maxton::io {

Key materials_key();

class Materials {
 public:
  /// Fitted materials are made to suit the band, once they are asked for.
  Materials(const Node& tables, const fdtd::Band& band, double length_unit);

  [[nodiscard]] const fdtd::Material& named_by(const Node& name);

 private:
  void add(const fdtd::Material& material) { by_name_.emplace(material.name, material); }
  [[nodiscard]] fdtd::Material fitted(const Node& name) const;

  const Node* tables_;
  fdtd::Band band_;
  /// In metres.
  double length_unit_;
  std::map<std::string, fdtd::Material> by_name_;
};

}  // namespace maxton::io
