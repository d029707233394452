#pragma once

#include <vtkOutputStream.h>

#include <cstddef>
#include <vector>

namespace maxton::viz {

/// Encodes whole blocks. VTK's own stream makes a call to the file for every three bytes.
class Base64Stream : public vtkOutputStream {
 public:
  static Base64Stream* New();  // NOLINT(readability-identifier-naming): VTK calls it

  int Write(const void* data, std::size_t length) override;
  int EndWriting() override;

 private:
  /// Encodes the first `length` pending bytes.
  int encode(std::size_t length);

  std::vector<unsigned char> pending_;
  std::vector<unsigned char> text_;
};

}  // namespace maxton::viz
