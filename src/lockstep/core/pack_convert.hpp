// Conversions between packs of different lane types.
#pragma once

#include <cstdint>

#include <lockstep/core/pack.hpp>

namespace lockstep::detail {
inline namespace LOCKSTEP_ISA {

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
  } else {
    double values[L];
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < L; ++lane) values[lane] = static_cast<double>(from[lane]);
    return Result::wrap(rounded::opaque(Result::load(values).native));
  }
}

template <int L>
LOCKSTEP_INLINE void store_as_float(Pack<double, L> x, float* to) {
  if constexpr (L == 1) {
    *to = rounded::narrow(x.native);
#if defined(LOCKSTEP_X86) && LOCKSTEP_VECTOR_BYTES >= 32
  } else if constexpr (L == 4) {
    _mm_storeu_ps(to, _mm256_cvtpd_ps(x.native));
#endif
#if defined(LOCKSTEP_X86) && LOCKSTEP_VECTOR_BYTES == 64
  } else if constexpr (L == 8) {
    _mm256_storeu_ps(to, _mm512_maskz_cvtpd_ps(0xff, x.native));
#endif
  } else {
    for (int lane = 0; lane < L; ++lane) to[lane] = rounded::narrow(x[lane]);
  }
}

/// Evaluates f on the arguments as doubles, a register at a time, and rounds the result to float.
template <class F, int L, class... More>
LOCKSTEP_INLINE Pack<float, L> in_double(F f, Pack<float, L> x, More... more) {
  constexpr int half = L == 1 ? 1 : L / 2;
  Pack<float, L> result;
  LOCKSTEP_UNROLL
  for (int first = 0; first < L; first += half) {
    store_as_float(f(load_as_double<half>(reinterpret_cast<const float*>(&x) + first),
                     load_as_double<half>(reinterpret_cast<const float*>(&more) + first)...),
                   reinterpret_cast<float*>(&result) + first);
  }
  return result;
}

}  // namespace LOCKSTEP_ISA
}  // namespace lockstep::detail
