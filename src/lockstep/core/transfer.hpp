// Copies between a std::vector and memory that an instance can access. Both wait for the instance.
#pragma once

#include <algorithm>
#include <vector>

#include <lockstep/core/launch.hpp>

namespace lockstep::detail {

/// As bytes, so that Kokkos compiles one copy for all types.
template <class ToSpace, class FromSpace, class Exec>
void copy_bytes(const Exec& exec, void* to, const void* from, std::size_t bytes) {
  if constexpr (is_host<Exec>) {
    // Kokkos would launch a kernel of its own, and not always on this instance.
    exec.fence();
    std::copy_n(static_cast<const char*>(from), bytes, static_cast<char*>(to));
  } else {
    Kokkos::deep_copy(exec, Borrowed<char, ToSpace>(static_cast<char*>(to), bytes),
                      Borrowed<const char, FromSpace>(static_cast<const char*>(from), bytes));
    exec.fence();
  }
}

template <class T, class Exec>
std::vector<T> download(const Exec& exec, const T* from, Index count) {
  std::vector<T> copy(count);
  copy_bytes<Kokkos::HostSpace, typename Exec::memory_space>(exec, copy.data(), from,
                                                             count * sizeof(T));
  return copy;
}

template <class T, class Exec>
void upload(const Exec& exec, const std::vector<T>& from, T* to) {
  copy_bytes<typename Exec::memory_space, Kokkos::HostSpace>(exec, to, from.data(),
                                                             from.size() * sizeof(T));
}

}  // namespace lockstep::detail
