// Thread blocks on a Kokkos::Cuda instance. A TeamPolicy cannot have more than 48 KiB of shared
// memory, and repeats its occupancy search at every launch.
#pragma once

#include <lockstep/core/launch.hpp>

#ifdef KOKKOS_ENABLE_CUDA
#include <stdexcept>
#include <string>

#define LOCKSTEP_DEVICE_INLINE __device__ __forceinline__

namespace lockstep::detail {

constexpr int warp_size = 32;
constexpr unsigned whole_warp = 0xffffffff;

/// Sixteen bytes of T: the widest access that a thread can make.
template <class T>
struct alignas(16) Wide {
  static constexpr int size = 16 / sizeof(T);
  T values[size];
};

LOCKSTEP_INLINE bool is_wide_aligned(const void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer) % 16 == 0;
}

/// Sixteen bytes that no thread writes during the kernel.
LOCKSTEP_INLINE uint4 load_read_only(const uint4* word) {
#ifdef __CUDA_ARCH__
  return __ldg(word);
#else
  return *word;
#endif
}

struct Block {
  static LOCKSTEP_DEVICE_INLINE Index rank() { return blockIdx.x; }
  static LOCKSTEP_DEVICE_INLINE Index count() { return gridDim.x; }
  static LOCKSTEP_DEVICE_INLINE int thread() { return static_cast<int>(threadIdx.x); }
  static LOCKSTEP_DEVICE_INLINE int lane() { return thread() % warp_size; }
  static LOCKSTEP_DEVICE_INLINE int warp() { return thread() / warp_size; }
  static LOCKSTEP_DEVICE_INLINE void barrier() { __syncthreads(); }
  static LOCKSTEP_DEVICE_INLINE void warp_barrier() { __syncwarp(); }

  template <class T>
  static LOCKSTEP_DEVICE_INLINE T* shared() {
    extern __shared__ Wide<char> lockstep_shared_memory[];
    return reinterpret_cast<T*>(lockstep_shared_memory);
  }
};

/// A Kokkos team is a block, with its vector lanes along x and its threads along y.
struct TeamBlock {
  static LOCKSTEP_DEVICE_INLINE int thread() {
    return static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
  }
  static LOCKSTEP_DEVICE_INLINE bool has_whole_warp() {
    return blockDim.z == 1 && blockDim.x * blockDim.y >= warp_size;
  }
};

/// The largest value in each group of Size neighbouring lanes. The whole warp must call it.
template <int Size>
LOCKSTEP_DEVICE_INLINE int max_in_group(int value) {
#if __CUDA_ARCH__ >= 800
  if constexpr (Size == warp_size) {
    value = __reduce_max_sync(whole_warp, value);
  } else
#endif
  {
    LOCKSTEP_UNROLL
    for (int distance = 1; distance < Size; distance *= 2) {
      value = larger(value, __shfl_xor_sync(whole_warp, value, distance));
    }
  }
  return value;
}

/// A barrier for one such group.
template <int Size>
LOCKSTEP_DEVICE_INLINE void group_barrier() {
  __syncwarp(whole_warp >> (warp_size - Size) << (Block::lane() & -Size));
}

/// Starts a copy from device memory to shared memory that passes through no register.
template <class T>
LOCKSTEP_DEVICE_INLINE void start_copy(T* shared, const T* global) {
#if __CUDA_ARCH__ >= 800
  const auto address = static_cast<unsigned>(__cvta_generic_to_shared(shared));
  if constexpr (sizeof(T) == 16) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(address), "l"(global)
                 : "memory");
  } else {
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(address), "l"(global),
                 "n"(sizeof(T))
                 : "memory");
  }
#else
  *shared = *global;
#endif
}

/// Waits for this thread's copies.
LOCKSTEP_DEVICE_INLINE void finish_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_all;" ::: "memory");
#endif
}

inline void check_cuda(cudaError_t error, const char* label) {
  if (error != cudaSuccess) {
    throw std::runtime_error(std::string(label) + ": " + cudaGetErrorString(error));
  }
}

inline int multiprocessor_count(const Kokkos::Cuda& exec) {
  return exec.cuda_device_prop().multiProcessorCount;
}

inline std::size_t max_shared_bytes(const Kokkos::Cuda& exec) {
  return exec.cuda_device_prop().sharedMemPerBlockOptin;
}

template <class Kernel>
__global__ __launch_bounds__(Kernel::threads, Kernel::min_resident_blocks) void run_blocks(
    const __grid_constant__ Kernel kernel) {
  kernel();
}

/// Runs kernel() in blocks of Kernel::threads threads, with few enough registers that a
/// multiprocessor holds Kernel::min_resident_blocks of them.
template <class Kernel>
void launch_blocks(const Kokkos::Cuda& exec, const char* label, Index blocks,
                   std::size_t shared_bytes, Kernel kernel) {
  if (blocks == 0) return;
  if (blocks > 0x7fffffff) throw std::length_error(std::string(label) + ": too many items");
  const KernelAnnouncement announcement(exec, label);
  const auto* function = reinterpret_cast<const void*>(&run_blocks<Kernel>);
  check_cuda(cudaSetDevice(exec.cuda_device()), label);
  if (shared_bytes > exec.cuda_device_prop().sharedMemPerBlock) {
    check_cuda(cudaFuncSetAttribute(function, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    static_cast<int>(max_shared_bytes(exec))),
               label);
  }
  void* arguments[] = {&kernel};
  check_cuda(cudaLaunchKernel(function, static_cast<unsigned>(blocks), Kernel::threads, arguments,
                              shared_bytes, exec.cuda_stream()),
             label);
}

}  // namespace lockstep::detail
#endif
