// The few atomics that lockstep needs, on 4- and 8-byte integers. On CUDA several of Kokkos' own
// are compare-and-swap loops, and Kokkos 3.4 has no atomic load.
#pragma once

#include <Kokkos_Core.hpp>

#include <lockstep/core/bits.hpp>

namespace lockstep::detail {

template <class T>
LOCKSTEP_INLINE T fetch_add(T* address, T value) {
#if defined(__CUDA_ARCH__)
  using Unsigned = std::conditional_t<sizeof(T) == 8, unsigned long long, unsigned>;
  return static_cast<T>(
      atomicAdd(reinterpret_cast<Unsigned*>(address), static_cast<Unsigned>(value)));
#elif defined(LOCKSTEP_DEVICE_PASS)
  return Kokkos::atomic_fetch_add(address, value);
#else
  return __atomic_fetch_add(address, value, __ATOMIC_RELAXED);
#endif
}

/// The sum of all amounts added to a 128-bit integer is exact once all have been added.
LOCKSTEP_INLINE void atomic_add(Uint128* address, Uint128 amount) {
  // Shared memory has native atomics on 32 bits only. All targets are little-endian.
  auto* words = reinterpret_cast<std::uint32_t*>(address);
  LOCKSTEP_UNROLL
  for (int i = 0; i < 4; ++i) {
    const auto word = static_cast<std::uint32_t>(amount);
    const bool carries = word != 0 && fetch_add(words + i, word) > ~word;
    amount = (amount >> 32) + (carries ? 1 : 0);
  }
}

/// Reads what other threads of the same kernel may be writing.
template <class T>
LOCKSTEP_INLINE T load_relaxed(const T* address) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
  // A volatile access would be kept coherent with the host too.
  Word<T> bits;
  if constexpr (sizeof(T) == 8) {
    asm volatile("ld.relaxed.gpu.b64 %0, [%1];" : "=l"(bits) : "l"(address) : "memory");
  } else {
    asm volatile("ld.relaxed.gpu.b32 %0, [%1];" : "=r"(bits) : "l"(address) : "memory");
  }
  return bit_cast<T>(bits);
#elif defined(LOCKSTEP_DEVICE_PASS)
  return *static_cast<const volatile T*>(address);
#else
  T value;
  __atomic_load(address, &value, __ATOMIC_RELAXED);
  return value;
#endif
}

template <class T>
LOCKSTEP_INLINE void store_relaxed(T* address, T value) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
  const auto bits = bit_cast<Word<T>>(value);
  if constexpr (sizeof(T) == 8) {
    asm volatile("st.relaxed.gpu.b64 [%0], %1;" ::"l"(address), "l"(bits) : "memory");
  } else {
    asm volatile("st.relaxed.gpu.b32 [%0], %1;" ::"l"(address), "r"(bits) : "memory");
  }
#elif defined(LOCKSTEP_DEVICE_PASS)
  *static_cast<volatile T*>(address) = value;
#else
  __atomic_store(address, &value, __ATOMIC_RELAXED);
#endif
}

/// Goes between writing data and raising a flag, and between seeing the flag and reading the data.
LOCKSTEP_INLINE void order_memory() {
#ifdef LOCKSTEP_DEVICE_PASS
  Kokkos::memory_fence();
#else
  __atomic_thread_fence(__ATOMIC_ACQ_REL);
#endif
}

/// *address = min(*address, value), for signed integers.
template <class T>
LOCKSTEP_INLINE void lower_to(T* address, std::common_type_t<T> value) {
#if defined(__CUDA_ARCH__)
  if (value < *static_cast<volatile T*>(address))
    atomicMin(reinterpret_cast<std::conditional_t<sizeof(T) == 8, long long, int>*>(address),
              value);
#elif defined(LOCKSTEP_DEVICE_PASS)
  if (value < load_relaxed(address)) Kokkos::atomic_fetch_min(address, value);
#else
  T seen = load_relaxed(address);
  while (value < seen && !__atomic_compare_exchange_n(address, &seen, value, true, __ATOMIC_RELAXED,
                                                      __ATOMIC_RELAXED)) {
  }
#endif
}

}  // namespace lockstep::detail
