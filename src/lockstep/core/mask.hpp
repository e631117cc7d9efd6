// One truth value a lane.
#pragma once

#include <cstdint>
#include <type_traits>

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

/// Whether a pack is an AVX-512 register. Its masks are a bit a lane, in registers of their own.
template <class T, int Lanes>
constexpr bool is_avx512 = sizeof(T) * Lanes == 64;

/// The result of comparing packs whose lanes are as wide as Integer.
template <class Integer, int Lanes>
struct Mask {
  using LaneBits = std::conditional_t<Lanes == 16, std::uint16_t, std::uint8_t>;
  using Storage = std::conditional_t<is_avx512<Integer, Lanes>, LaneBits, Native<Integer, Lanes>>;
  Storage native;

  friend LOCKSTEP_INLINE Mask operator&(Mask a, Mask b) { return {Storage(a.native & b.native)}; }
  friend LOCKSTEP_INLINE Mask operator|(Mask a, Mask b) { return {Storage(a.native | b.native)}; }
  friend LOCKSTEP_INLINE Mask operator!(Mask a) { return {Storage(~a.native)}; }
  LOCKSTEP_INLINE bool operator[](int lane) const {
    if constexpr (is_avx512<Integer, Lanes>) {
      return (native >> lane & 1) != 0;
    } else {
      return native[lane] != 0;
    }
  }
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
  } else if constexpr (is_avx512<Integer, Lanes>) {
    return mask.native != 0;
#ifdef LOCKSTEP_X86
  } else if constexpr (sizeof mask == 16) {
    return _mm_movemask_epi8(bit_cast<__m128i>(mask)) != 0;
#if LOCKSTEP_VECTOR_BYTES >= 32
  } else if constexpr (sizeof mask == 32) {
    return _mm256_movemask_epi8(bit_cast<__m256i>(mask)) != 0;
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

template <class Integer, int Lanes>
LOCKSTEP_INLINE void store_as_bools(Mask<Integer, Lanes> mask, bool* to) {
#if defined(LOCKSTEP_AVX512) && defined(__AVX512BW__)
  if constexpr (is_avx512<Integer, Lanes>) {
    const __m128i bytes = _mm_maskz_set1_epi8(mask.native, 1);
    memcpy(to, &bytes, Lanes);
    return;
  }
#endif
  for (int lane = 0; lane < Lanes; ++lane) to[lane] = mask[lane];
}

#ifdef LOCKSTEP_AVX512
template <int ForReals, int ForWords, class T, class V>
LOCKSTEP_INLINE auto compare_avx512(V a, V b) {
  if constexpr (std::is_same_v<T, float>) {
    return _mm512_cmp_ps_mask(a, b, ForReals);
  } else if constexpr (std::is_same_v<T, double>) {
    return _mm512_cmp_pd_mask(a, b, ForReals);
  } else if constexpr (sizeof(T) == 4) {
    return _mm512_cmp_epi32_mask(bit_cast<__m512i>(a), bit_cast<__m512i>(b), ForWords);
  } else {
    return _mm512_cmp_epi64_mask(bit_cast<__m512i>(a), bit_cast<__m512i>(b), ForWords);
  }
}
#endif

}  // namespace LOCKSTEP_ISA
}  // namespace lockstep::detail
