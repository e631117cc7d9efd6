// One truth value a lane.
#pragma once

#include <cstddef>

#include <lockstep/core/bits.hpp>

#ifdef LOCKSTEP_X86
#include <immintrin.h>
#endif

namespace lockstep::detail {
inline namespace LOCKSTEP_ISA {

template <class T, int Lanes>
struct NativeOf {
  using type [[gnu::vector_size(sizeof(T) * Lanes)]] = T;
};
template <class T>
struct NativeOf<T, 1> {
  using type = T;
};

/// T itself, or the compiler's vector of it.
template <class T, int Lanes>
using Native = typename NativeOf<T, Lanes>::type;

/// The result of comparing packs whose lanes are as wide as Integer.
template <class Integer, int Lanes>
struct Mask {
  Native<Integer, Lanes> native;

  friend LOCKSTEP_INLINE Mask operator&(Mask a, Mask b) { return {a.native & b.native}; }
  friend LOCKSTEP_INLINE Mask operator|(Mask a, Mask b) { return {a.native | b.native}; }
  friend LOCKSTEP_INLINE Mask operator!(Mask a) { return {~a.native}; }
  LOCKSTEP_INLINE bool operator[](int lane) const { return native[lane] != 0; }
};

template <class Integer>
struct Mask<Integer, 1> {
  bool native;

  friend LOCKSTEP_INLINE Mask operator&(Mask a, Mask b) { return {a.native && b.native}; }
  friend LOCKSTEP_INLINE Mask operator|(Mask a, Mask b) { return {a.native || b.native}; }
  friend LOCKSTEP_INLINE Mask operator!(Mask a) { return {!a.native}; }
  LOCKSTEP_INLINE bool operator[](int /*lane*/) const { return native; }
};

template <class Integer, int Lanes>
LOCKSTEP_INLINE bool any(Mask<Integer, Lanes> mask) {
  if constexpr (Lanes == 1) {
    return mask.native;
#ifdef LOCKSTEP_X86
  } else if constexpr (sizeof mask == 16) {
    return _mm_movemask_epi8(bit_cast<__m128i>(mask)) != 0;
#if LOCKSTEP_VECTOR_BYTES >= 32
  } else if constexpr (sizeof mask == 32) {
    return _mm256_movemask_epi8(bit_cast<__m256i>(mask)) != 0;
#endif
#if LOCKSTEP_VECTOR_BYTES == 64
  } else if constexpr (sizeof mask == 64) {
    return _mm512_movepi32_mask(bit_cast<__m512i>(mask)) != 0;
#endif
#endif
  } else {
    Integer all_lanes = 0;
    for (int lane = 0; lane < Lanes; ++lane) all_lanes |= mask.native[lane];
    return all_lanes != 0;
  }
}

template <class Integer, int Lanes>
LOCKSTEP_INLINE bool all(Mask<Integer, Lanes> mask) {
  return !any(!mask);
}

}  // namespace LOCKSTEP_ISA
}  // namespace lockstep::detail
