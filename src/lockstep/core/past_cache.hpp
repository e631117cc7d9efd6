// Stores that go straight to memory, which saves reading each line before it is overwritten.
#pragma once

#include <lockstep/core/pack.hpp>

namespace lockstep::detail {
inline namespace LOCKSTEP_ISA {

/// `to` is aligned to the pack's size.
template <class T>
LOCKSTEP_HOST_INLINE void store_past_cache(HostPack<T> x, T* to) {
#if defined(LOCKSTEP_AVX512)
  _mm512_stream_si512(reinterpret_cast<__m512i*>(to), bit_cast<__m512i>(x.native));
#elif defined(LOCKSTEP_X86) && LOCKSTEP_VECTOR_BYTES == 32
  _mm256_stream_si256(reinterpret_cast<__m256i*>(to), bit_cast<__m256i>(x.native));
#else
  x.store(to);
#endif
}

/// Orders such stores before any that follow.
inline void finish_stores_past_cache() {
#ifdef LOCKSTEP_X86
  _mm_sfence();
#endif
}

}  // namespace LOCKSTEP_ISA
}  // namespace lockstep::detail
