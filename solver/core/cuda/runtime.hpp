#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace maxton::cuda {

inline void check(cudaError_t status) {
  if (status != cudaSuccess) {
    throw std::runtime_error(std::string("the GPU failed: ") + cudaGetErrorString(status));
  }
}

inline void check_launch() { check(cudaGetLastError()); }

class Event {
 public:
  Event() {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    event_.reset(event, cudaEventDestroy);
  }
  [[nodiscard]] cudaEvent_t get() const { return event_.get(); }
  void wait() const { check(cudaEventSynchronize(get())); }

 private:
  std::shared_ptr<CUevent_st> event_;
};

class Stream {
 public:
  /// The card starts an urgent stream's blocks before those of the others.
  explicit Stream(bool urgent = false) {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, urgent ? -1 : 0));
    stream_.reset(stream, cudaStreamDestroy);
  }
  [[nodiscard]] cudaStream_t get() const { return stream_.get(); }
  void wait() const { check(cudaStreamSynchronize(get())); }
  void record(const Event& event) const { check(cudaEventRecord(event.get(), get())); }
  /// Later work on this stream starts only once `event` has happened.
  void follow(const Event& event) const { check(cudaStreamWaitEvent(get(), event.get())); }
  /// Later work on this stream starts only once all that `other` holds now is done.
  void follow(const Stream& other) const {
    other.record(handover_);
    follow(handover_);
  }
  void copy(void* to, const void* from, std::size_t bytes) const {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, get()));
  }

 private:
  std::shared_ptr<CUstream_st> stream_;
  Event handover_;
};

}  // namespace maxton::cuda
