#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

namespace maxton::app {

/// A thread that does tasks in order. After one has thrown, it drops the rest.
class Worker {
 public:
  /// Without a thread of its own, it does each task as it is posted.
  explicit Worker(bool has_thread);

  /// Waits while the queue is full, which bounds the memory that tasks hold.
  void post(std::function<void()> task);
  /// Throws what a task threw, if any has.
  void check();
  /// Waits for all tasks.
  void wait();

 private:
  void work(const std::stop_token& stop);
  void do_first_task(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  /// The first is the one being done.
  std::deque<std::function<void()>> tasks_;
  std::exception_ptr failure_;
  std::jthread thread_;
};

}  // namespace maxton::app
