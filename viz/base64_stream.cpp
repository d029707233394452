#include "viz/base64_stream.hpp"

#include <vtkBase64Utilities.h>
#include <vtkObjectFactory.h>

namespace maxton::viz {

vtkStandardNewMacro(Base64Stream);

int Base64Stream::Write(const void* data, std::size_t length) {
  const auto* bytes = static_cast<const unsigned char*>(data);
  pending_.insert(pending_.end(), bytes, bytes + length);
  // A group of fewer than three bytes is padded, and so must come last.
  return encode(pending_.size() / 3 * 3);
}

int Base64Stream::EndWriting() { return encode(pending_.size()); }

int Base64Stream::encode(std::size_t length) {
  text_.resize((length + 2) / 3 * 4);
  vtkBase64Utilities::Encode(pending_.data(), length, text_.data());
  pending_.erase(pending_.begin(), pending_.begin() + static_cast<std::ptrdiff_t>(length));
  return WriteStream(reinterpret_cast<const char*>(text_.data()), text_.size());
}

}  // namespace maxton::viz
