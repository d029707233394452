#include "app/worker.hpp"

#include <utility>

namespace maxton::app {

constexpr std::size_t kQueueLength = 3;

Worker::Worker(bool has_thread) {
  if (has_thread) thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

void Worker::post(std::function<void()> task) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return tasks_.size() < kQueueLength; });
  tasks_.push_back(std::move(task));
  changed_.notify_all();
  if (!thread_.joinable()) do_first_task(lock);
}

void Worker::check() {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

void Worker::wait() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return tasks_.empty(); });
}

void Worker::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !tasks_.empty(); })) do_first_task(lock);
}

void Worker::do_first_task(std::unique_lock<std::mutex>& lock) {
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

}  // namespace maxton::app
