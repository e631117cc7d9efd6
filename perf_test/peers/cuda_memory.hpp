// Device memory and error checks for the CUDA peers.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#define BY_TYPE(single, twice) std::get<sizeof(T) / 8>(std::pair(single, twice))

namespace bench {

template <class Status>
void require_success(Status status) {
  if (status != Status{})
    throw std::runtime_error("a CUDA library returned " + std::to_string(status));
}

template <class T>
std::shared_ptr<T> device_array(std::size_t size) {
  void* data = nullptr;
  require_success(cudaMalloc(&data, size * sizeof(T)));
  return {static_cast<T*>(data), cudaFree};
}

template <class T>
void copy(T* to, const T* from, std::size_t size) {
  require_success(cudaMemcpyAsync(to, from, size * sizeof(T), cudaMemcpyDefault));
}

}  // namespace bench
