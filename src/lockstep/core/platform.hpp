// What the compiler and the instruction set offer.
#pragma once

#include <Kokkos_Macros.hpp>

#define LOCKSTEP_INLINE KOKKOS_FORCEINLINE_FUNCTION
#define LOCKSTEP_HOST_INLINE inline __attribute__((always_inline))
#define LOCKSTEP_INLINE_LAMBDA __attribute__((always_inline))
// For rare paths, which should not weigh on their callers' registers.
#define LOCKSTEP_COLD __attribute__((noinline)) KOKKOS_INLINE_FUNCTION
#define LOCKSTEP_LIKELY(condition) __builtin_expect(static_cast<bool>(condition), 1)
#define LOCKSTEP_UNLIKELY(condition) __builtin_expect(static_cast<bool>(condition), 0)

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__) || defined(__SYCL_DEVICE_ONLY__)
#define LOCKSTEP_DEVICE_PASS
#elif defined(__x86_64__)
#define LOCKSTEP_X86
#endif

#if defined(LOCKSTEP_DEVICE_PASS) || defined(__clang__)
#define LOCKSTEP_UNROLL _Pragma("unroll")
#define LOCKSTEP_NO_UNROLL _Pragma("unroll 1")
#elif defined(__NVCC__)
// nvcc does not know GCC's pragma, but hands it on.
#define LOCKSTEP_GCC_PRAGMA(text) _Pragma("nv_diag_suppress 1675") _Pragma(text)
#define LOCKSTEP_UNROLL LOCKSTEP_GCC_PRAGMA("GCC unroll 64")
#define LOCKSTEP_NO_UNROLL LOCKSTEP_GCC_PRAGMA("GCC unroll 1")
#else
#define LOCKSTEP_UNROLL _Pragma("GCC unroll 64")
#define LOCKSTEP_NO_UNROLL _Pragma("GCC unroll 1")
#endif

// Goes before a template that is called with host-only or device-only arguments, as fits each.
#ifdef __NVCC__
#define LOCKSTEP_SAME_SPACE_AS_ARGUMENTS _Pragma("nv_exec_check_disable")
#else
#define LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
#endif

// LOCKSTEP_ISA names an inline namespace, which keeps differently compiled copies apart.
#if defined(__AVX512F__) && defined(__AVX512DQ__) && defined(__AVX512VL__) && defined(__FMA__)
#define LOCKSTEP_ISA avx512
#define LOCKSTEP_VECTOR_BYTES 64
#elif defined(__AVX2__) && defined(__FMA__)
#define LOCKSTEP_ISA avx2
#define LOCKSTEP_VECTOR_BYTES 32
#else
#define LOCKSTEP_ISA baseline
#define LOCKSTEP_VECTOR_BYTES 16
#endif

#if defined(LOCKSTEP_X86) && LOCKSTEP_VECTOR_BYTES == 64
#define LOCKSTEP_AVX512
#endif

namespace lockstep::detail {

/// Lanes of T in a vector register. A device compiler knows no vectors, not even in host code.
template <class T>
#ifdef LOCKSTEP_DEVICE_PASS
constexpr int host_lanes = 1;
#else
constexpr int host_lanes = LOCKSTEP_VECTOR_BYTES / sizeof(T);
#endif

/// The most iterations of an outer loop over a small matrix that are worth unrolling. A GPU needs
/// constant indices to keep it in registers; a CPU has too few registers, and prefers short code.
#ifdef LOCKSTEP_DEVICE_PASS
constexpr int max_outer_unroll = 8;
#else
constexpr int max_outer_unroll = 4;
#endif

/// Calls f(0) to f(Count - 1), unrolled if the matrix's size N allows.
template <int N, int Count = N, class F>
LOCKSTEP_INLINE void repeat(const F& f) {
  if constexpr (N <= max_outer_unroll) {
    LOCKSTEP_UNROLL
    for (int i = 0; i != Count; ++i) f(i);
  } else {
    LOCKSTEP_NO_UNROLL
    for (int i = 0; i != Count; ++i) f(i);
  }
}

}  // namespace lockstep::detail
