// Exact and correctly rounded functions of packs.
#pragma once

#include <cstdint>

#include <lockstep/core/pack.hpp>

namespace lockstep::detail {
inline namespace LOCKSTEP_ISA {

/// The bits without the sign. As integers they are ordered like the magnitudes, with NaN on top.
template <class T, int L>
LOCKSTEP_INLINE Pack<Word<T>, L> magnitude_bits(Pack<T, L> x) {
  return x.bits() & Format<T>::magnitude_mask;
}

template <class T, int L>
LOCKSTEP_INLINE Pack<Word<T>, L> sign_bit(Pack<T, L> x) {
  return x.bits() & Format<T>::sign_mask;
}

template <class T, int L>
LOCKSTEP_INLINE Pack<T, L> abs(Pack<T, L> x) {
  if constexpr (L == 1) {
    return rounded::abs(x.native);
  } else {
    return Pack<T, L>::from_bits(magnitude_bits(x));
  }
}

/// Negates the lanes in which `sign` holds the sign bit.
template <class T, int L>
LOCKSTEP_INLINE Pack<T, L> flip_sign(Pack<T, L> x, typename Pack<T, L>::Bits sign) {
  return Pack<T, L>::from_bits(x.bits() ^ sign);
}

/// Integers that are ordered like the numbers, with both zeros at 0. Unlike a comparison of reals,
/// theirs is the same under any compiler flags.
template <class T, int L>
LOCKSTEP_INLINE Pack<Word<T>, L> order_key(Pack<T, L> x) {
  return select(x.bits() < 0, 0 - magnitude_bits(x), x.bits());
}

template <class T, int L>
LOCKSTEP_INLINE Mask<Word<T>, L> is_nan(Pack<T, L> x) {
  return magnitude_bits(x) > Format<T>::infinity;
}

template <class T, int L>
LOCKSTEP_INLINE Mask<Word<T>, L> is_finite(Pack<T, L> x) {
  return magnitude_bits(x) < Format<T>::infinity;
}

template <class T, int L>
LOCKSTEP_INLINE Mask<Word<T>, L> is_zero(Pack<T, L> x) {
  return magnitude_bits(x) == 0;
}

/// |x| < bound, and false for NaN under any compiler flags.
template <class T, int L>
LOCKSTEP_INLINE Mask<Word<T>, L> is_within(Pack<T, L> x, typename Pack<T, L>::value_type bound) {
  return magnitude_bits(x) < bit_cast<Word<T>>(bound);
}

/// low <= x < high for positive bounds, and false for NaN under any compiler flags.
template <class T, int L>
LOCKSTEP_INLINE Mask<Word<T>, L> is_between(Pack<T, L> x, Word<T> low_bits, Word<T> high_bits) {
  // What lies above the range wraps around to negative numbers.
  const Word<T> room = Format<T>::magnitude_mask - (high_bits - 1);
  return x.bits() + room > low_bits - 1 + room;
}

template <class T, int L>
LOCKSTEP_INLINE Mask<Word<T>, L> is_positive_normal(Pack<T, L> x) {
#ifdef LOCKSTEP_AVX512
  constexpr int every_other_class = 0xff;
  if constexpr (is_avx512<T, L> && sizeof(T) == 4) {
    return !Mask<Word<T>, L>{_mm512_fpclass_ps_mask(x.native, every_other_class)};
  } else if constexpr (is_avx512<T, L>) {
    return !Mask<Word<T>, L>{_mm512_fpclass_pd_mask(x.native, every_other_class)};
  }
#endif
  return is_between(x, Format<T>::min_normal, Format<T>::infinity);
}

/// Whether the word has none of these bits.
template <class Integer, int L>
LOCKSTEP_INLINE Mask<Integer, L> lacks(Pack<Integer, L> word,
                                       typename Pack<Integer, L>::value_type bits) {
#ifdef LOCKSTEP_AVX512
  if constexpr (is_avx512<Integer, L> && sizeof(Integer) == 4) {
    return {_mm512_testn_epi32_mask(bit_cast<__m512i>(word), _mm512_set1_epi32(bits))};
  } else if constexpr (is_avx512<Integer, L>) {
    return {_mm512_testn_epi64_mask(bit_cast<__m512i>(word), _mm512_set1_epi64(bits))};
  }
#endif
  return (word & bits) == 0;
}

/// |x|, but at most `bound`. NaN stays NaN.
template <class T, int L>
LOCKSTEP_INLINE Pack<T, L> capped_abs(Pack<T, L> x, typename Pack<T, L>::value_type bound) {
#ifdef LOCKSTEP_X86
  return Pack<T, L>::wrap(rounded::first_if_less(Pack<T, L>(bound).native, abs(x).native));
#else
  return select(is_within(x, bound) | is_nan(x), abs(x), Pack<T, L>(bound));
#endif
}

/// These two compare the bits as signed integers, which is right unless both are negative.
template <class T, int L>
LOCKSTEP_INLINE Pack<T, L> least(Pack<T, L> a, Pack<T, L> b) {
  const auto x = a.bits().native;
  const auto y = b.bits().native;
  return Pack<T, L>::from_bits(Pack<Word<T>, L>::wrap(x < y ? x : y));
}

template <class T, int L>
LOCKSTEP_INLINE Pack<T, L> greatest(Pack<T, L> a, Pack<T, L> b) {
  const auto x = a.bits().native;
  const auto y = b.bits().native;
  return Pack<T, L>::from_bits(Pack<Word<T>, L>::wrap(x < y ? y : x));
}

/// Opaque, since fast-math would take these two constants for values that cannot occur.
template <class P>
LOCKSTEP_INLINE P quiet_nan() {
  return P::wrap(rounded::opaque(P::from_bits(Format<typename P::value_type>::quiet_nan).native));
}

template <class P>
LOCKSTEP_INLINE P infinity() {
  return P::wrap(rounded::opaque(P::from_bits(Format<typename P::value_type>::infinity).native));
}

template <class T, int L>
LOCKSTEP_INLINE Pack<T, L> sqrt(Pack<T, L> x) {
  return Pack<T, L>::wrap(rounded::sqrt(x.native));
}

template <class T, int L>
LOCKSTEP_INLINE Pack<T, L> reciprocal(Pack<T, L> x) {
  return Pack<T, L>::wrap(rounded::reciprocal(x.native));
}

/// The bits of a Word that `max_leading` compares.
template <class T>
constexpr Word<T> leading_mask = sizeof(T) == 8 ? static_cast<Word<T>>(-0x100000000LL) : -1;

/// The larger of two words that are zero outside `leading_mask`. It takes one 32-bit instruction,
/// where AVX2 and GPUs have none for 64 bits.
template <class Integer, int L>
LOCKSTEP_INLINE Pack<Integer, L> max_leading(Pack<Integer, L> a, Pack<Integer, L> b) {
  if constexpr (L == 1) {
    constexpr int low = 8 * sizeof(Integer) - 32;
    const auto leading = larger(static_cast<std::int32_t>(a.native >> low),
                                static_cast<std::int32_t>(b.native >> low));
    return Pack<Integer>(leading) << low;
  } else {
    using Words = Native<std::int32_t, sizeof a / 4>;
    const auto x = bit_cast<Words>(a.native);
    const auto y = bit_cast<Words>(b.native);
    return Pack<Integer, L>::wrap(bit_cast<Native<Integer, L>>(x > y ? x : y));
  }
}

/// The largest of the lanes, which are not negative and are zero outside `leading_mask`.
template <class Integer, int L>
LOCKSTEP_HOST_INLINE Integer max_leading_lane(Pack<Integer, L> x) {
#if defined(LOCKSTEP_X86) && LOCKSTEP_VECTOR_BYTES >= 32
#if LOCKSTEP_VECTOR_BYTES == 64
  const auto whole = bit_cast<__m512i>(x.native);
  const __m256i half = _mm256_max_epi32(_mm512_maskz_extracti64x4_epi64(0xff, whole, 0),
                                        _mm512_maskz_extracti64x4_epi64(0xff, whole, 1));
#else
  const auto half = bit_cast<__m256i>(x.native);
#endif
  __m128i quad = _mm_max_epi32(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
  quad = _mm_max_epi32(quad, _mm_shuffle_epi32(quad, 0x4e));
  if constexpr (sizeof(Integer) == 4) quad = _mm_max_epi32(quad, _mm_shuffle_epi32(quad, 0xb1));
  return static_cast<Integer>(_mm_cvtsi128_si64(quad));
#else
  Integer largest = 0;
  for (int lane = 0; lane < L; ++lane) largest = larger(largest, x[lane]);
  return largest;
#endif
}

/// Adding this rounds a number below a quarter of it to an integer, which the low bits then hold.
template <class T>
constexpr T integer_shift = T{1.5} / Format<T>::epsilon;

/// Converts integers below 2^22 in magnitude. AVX2 cannot convert 64-bit lanes, and a GPU is slow.
template <class P>
LOCKSTEP_INLINE P small_integer_to_real(typename P::Bits integer) {
  const P shift = integer_shift<typename P::value_type>;
  return P::from_bits(shift.bits() + integer) - shift;
}

template <class P>
LOCKSTEP_INLINE void swap_if(typename P::Condition condition, P& a, P& b) {
  const P first = select(condition, b, a);
  b = select(condition, a, b);
  a = first;
}

}  // namespace LOCKSTEP_ISA
}  // namespace lockstep::detail
