// Memory for the kernels of one call. Freeing a View waits for all instances; where it can, this
// waits for none.
#pragma once

#include <cstddef>
#include <memory>

#include <lockstep/core/cuda_blocks.hpp>

namespace lockstep::detail {

template <class Exec, bool = is_synchronous<Exec>>
class Temporary {
 public:
  Temporary(const Exec& exec, const char* label, std::size_t bytes)
      : exec_(exec), storage_(allocate<char>(exec, label, bytes)) {}
  ~Temporary() { exec_.fence(); }
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;

  void* data() const { return storage_.data(); }

 private:
  Exec exec_;
  Array<char, Exec> storage_;
};

template <class Exec>
class Temporary<Exec, true> {
 public:
  Temporary(const Exec& /*exec*/, const char* /*label*/, std::size_t bytes)
      : storage_(new char[bytes]) {}

  void* data() const { return storage_.get(); }

 private:
  std::unique_ptr<char[]> storage_;
};

#ifdef KOKKOS_ENABLE_CUDA
template <>
class Temporary<Kokkos::Cuda> {
 public:
  Temporary(const Kokkos::Cuda& exec, const char* label, std::size_t bytes)
      : stream_(exec.cuda_stream()) {
    check_cuda(cudaSetDevice(exec.cuda_device()), label);
    check_cuda(cudaMallocAsync(&data_, bytes, stream_), label);
  }
  ~Temporary() { cudaFreeAsync(data_, stream_); }
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;

  void* data() const { return data_; }

 private:
  cudaStream_t stream_;
  void* data_ = nullptr;
};
#endif

}  // namespace lockstep::detail
