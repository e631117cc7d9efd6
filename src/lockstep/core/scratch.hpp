// Memory for the kernels of one call. Freeing a View waits for all instances; where it can, this
// waits for none.
#pragma once

#include <cstddef>
#include <memory>

#include <lockstep/core/cuda_blocks.hpp>

namespace lockstep::detail {

/// It may be dropped while kernels on the same instance are still to use it.
using Scratch = std::shared_ptr<char[]>;

#ifdef KOKKOS_ENABLE_CUDA
/// In stream order.
Scratch allocate_unannounced(const Kokkos::Cuda& exec, const char* label, std::size_t bytes);
#endif

template <class Exec>
Scratch allocate_unannounced([[maybe_unused]] const Exec& exec, [[maybe_unused]] const char* label,
                             std::size_t bytes) {
  if constexpr (is_synchronous<Exec>) {
    return Scratch(new char[bytes]);
  } else {
    const auto view = allocate<char>(exec, label, bytes);
    return {view.data(), [exec, view](char* /*data*/) { exec.fence(); }};
  }
}

template <class Exec>
Scratch allocate_scratch(const Exec& exec, const char* label, std::size_t bytes) {
  Scratch scratch = allocate_unannounced(exec, label, bytes);
  if (!Kokkos::Profiling::profileLibraryLoaded()) return scratch;
  const auto space = Kokkos::Profiling::make_space_handle(Exec::memory_space::name());
  Kokkos::Profiling::allocateData(space, label, scratch.get(), bytes);
  return {scratch.get(), [scratch, space, label, bytes](char* data) {
            Kokkos::Profiling::deallocateData(space, label, data, bytes);
          }};
}

}  // namespace lockstep::detail
