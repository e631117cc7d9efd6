// Conversions between packs of different lane types.
#pragma once

#include <cstdint>

#include <lockstep/core/pack_math.hpp>

namespace lockstep::detail {
inline namespace LOCKSTEP_ISA {

#if defined(LOCKSTEP_X86) && LOCKSTEP_VECTOR_BYTES >= 32
template <class T>
LOCKSTEP_HOST_INLINE __m128i load_four_as_int32(const T* from) {
  const auto* bytes = reinterpret_cast<const __m128i*>(from);
  if constexpr (sizeof(T) == 4) {
    return _mm_loadu_si128(bytes);
  } else if constexpr (std::is_signed_v<T>) {
    return _mm_cvtepi16_epi32(_mm_loadl_epi64(bytes));
  } else {
    return _mm_cvtepu16_epi32(_mm_loadl_epi64(bytes));
  }
}
#endif

/// Loads L values as doubles. It is exact for all but 64-bit integers, which it rounds.
template <int L, class T>
LOCKSTEP_INLINE Pack<double, L> load_as_double(const T* from) {
  using Result = Pack<double, L>;
  if constexpr (std::is_same_v<T, double>) {
    return Result::load(from);
  } else if constexpr (L == 1 && std::is_same_v<T, float>) {
    return rounded::widen(*from);
  } else if constexpr (L == 1) {
    return static_cast<double>(*from);
#if defined(LOCKSTEP_X86) && LOCKSTEP_VECTOR_BYTES >= 32
  } else if constexpr (L == 4 && std::is_same_v<T, float>) {
    return Result::wrap(rounded::opaque(_mm256_cvtps_pd(_mm_loadu_ps(from))));
#endif
#if defined(LOCKSTEP_X86) && LOCKSTEP_VECTOR_BYTES == 64
  } else if constexpr (L == 8 && std::is_same_v<T, float>) {
    return Result::wrap(rounded::opaque(_mm512_maskz_cvtps_pd(0xff, _mm256_loadu_ps(from))));
#endif
#if defined(LOCKSTEP_X86) && LOCKSTEP_VECTOR_BYTES >= 32
  } else if constexpr (L == 4 && (std::is_same_v<T, std::int32_t> || sizeof(T) == 2)) {
    return Result::wrap(_mm256_cvtepi32_pd(load_four_as_int32(from)));
#endif
  } else {
    double values[L];
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < L; ++lane) values[lane] = static_cast<double>(from[lane]);
    return Result::wrap(rounded::opaque(Result::load(values).native));
  }
}

/// Indices that go with lanes of double. A GPU is faster with 32 bits.
template <int L>
using Indices = Pack<std::conditional_t<L == 1, std::int32_t, std::int64_t>, L>;

template <int L>
struct NearestIndex {
  Pack<double, L> real;
  Indices<L> integer;
};

/// The integer from 0 to `last` that is nearest to a b. For NaN it is any of them.
template <int L>
LOCKSTEP_INLINE NearestIndex<L> nearest_index(Pack<double, L> a, Pack<double, L> b,
                                              std::int32_t last) {
  using P = Pack<double, L>;
  const P shift = integer_shift<double>;
#ifdef __CUDA_ARCH__
  // The conversion saturates, and has a unit of its own.
  const unsigned index = smaller<unsigned>(__double2uint_rn((a * b)[0]), last);
  return {P::from_bits(shift.bits() | index) - shift, static_cast<std::int32_t>(index)};
#else
  // In this form, and with bounds that it cannot see, a compiler uses its min and max instructions.
  const auto bottom = rounded::opaque(shift.native);
  const auto top = (shift + last).native;
  const auto shifted = fma(a, b, shift).native;
  const auto raised = shifted > bottom ? shifted : bottom;
  const P clamped = P::wrap(raised < top ? raised : top);
  const auto index = clamped.bits() - shift.bits();
  if constexpr (L == 1) {
    return {clamped - shift, static_cast<std::int32_t>(index[0])};
  } else {
    return {clamped - shift, index};
  }
#endif
}

template <int L>
LOCKSTEP_INLINE Indices<L> minus_one_if(Mask<std::int64_t, L> condition, Indices<L> x) {
  if constexpr (L == 1) {
    return x - static_cast<std::int32_t>(condition[0]);
  } else if constexpr (is_avx512<double, L>) {
    return select(condition, x - 1, x);
  } else {
    return x + Indices<L>::wrap(condition.native);
  }
}

}  // namespace LOCKSTEP_ISA
}  // namespace lockstep::detail
