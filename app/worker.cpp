#include "app/worker.hpp"

#include <utility>

namespace maxton::app {

constexpr std::size_t kQueueLength = 3;

void Worker::post(std::function<void()> task) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return tasks_.size() < kQueueLength; });
  tasks_.push_back(std::move(task));
  changed_.notify_all();
}

void Worker::check() {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

void Worker::finish() {
  {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return tasks_.empty(); });
  }
  check();
}

void Worker::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !tasks_.empty(); })) {
    const std::function<void()>& task = tasks_.front();
    std::exception_ptr failure = failure_;
    lock.unlock();
    try {
      if (!failure) task();
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    failure_ = failure;
    tasks_.pop_front();
    changed_.notify_all();
  }
}

}  // namespace maxton::app
