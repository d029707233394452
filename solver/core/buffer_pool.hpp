#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <vector>

#include "solver/core/buffer.hpp"

namespace maxton {

/// Lends a few equal buffers, so that a slow disk holds the solver back and does not fill memory.
template <class T>
class BufferPool {
 public:
  static constexpr int kCapacity = 2;

  BufferPool(Memory memory, std::size_t size) : memory_(memory), size_(size) {}

  /// Waits if all are out. A buffer returns with its last pointer, which may outlive the pool.
  std::shared_ptr<T> borrow() {
    std::unique_lock lock(shelf_->mutex);
    auto& idle = shelf_->idle;
    if (idle.empty() && std::ssize(shelf_->buffers) < kCapacity) {
      idle.push_back(shelf_->buffers.emplace_back(memory_, size_).data());
    }
    shelf_->returned.wait(lock, [&] { return !idle.empty(); });
    T* values = idle.back();
    idle.pop_back();
    return {values, [shelf = shelf_](T* lent) {
              const std::scoped_lock returning(shelf->mutex);
              shelf->idle.push_back(lent);
              shelf->returned.notify_one();
            }};
  }

 private:
  struct Shelf {
    std::mutex mutex;
    std::condition_variable returned;
    std::vector<Buffer<T>> buffers;
    std::vector<T*> idle;
  };

  Memory memory_;
  std::size_t size_;
  std::shared_ptr<Shelf> shelf_ = std::make_shared<Shelf>();
};

}  // namespace maxton
