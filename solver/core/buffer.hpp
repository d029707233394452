#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace maxton {

enum class Memory : std::uint8_t { host, pinned, device };

namespace detail {
using Allocation = std::unique_ptr<void, void (*)(void*)>;
Allocation allocate(Memory memory, std::size_t bytes);
Allocation allocate_with_cuda(Memory memory, std::size_t bytes);
void copy_to_gpu(void* to, const void* from, std::size_t bytes);
}  // namespace detail

/// Owns a zeroed array, aligned for any vector load.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(Memory memory, std::size_t size)
      : allocation_(detail::allocate(memory, size * sizeof(T))), size_(size) {}

  /// A copy of host values in device memory.
  static Buffer on_gpu(std::span<const T> values) {
    Buffer buffer(Memory::device, values.size());
    detail::copy_to_gpu(buffer.data(), values.data(), values.size_bytes());
    return buffer;
  }

  [[nodiscard]] T* data() const { return static_cast<T*>(allocation_.get()); }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }
  [[nodiscard]] std::span<T> span() const { return {data(), size_}; }

 private:
  detail::Allocation allocation_{nullptr, nullptr};
  std::size_t size_ = 0;
};

}  // namespace maxton
