// The correctly rounded square root without the divider, which is slow at AVX-512's width.
#pragma once

#include <lockstep/core/pack_math.hpp>

namespace lockstep::detail {
inline namespace LOCKSTEP_ISA {

/// Whether x is positive and finite, and so large that the remainder of its root is normal.
template <class T, int L>
LOCKSTEP_INLINE Mask<Word<T>, L> has_normal_remainder(Pack<T, L> x) {
  using F = Format<T>;
  return is_between(x, (2 * F::fraction_bits + 5) * F::min_normal, F::infinity);
}

/// The bits of sqrt(x), if `has_normal_remainder`.
template <class T, int L>
LOCKSTEP_INLINE Pack<T, L> stepwise_sqrt(Pack<T, L> x) {
#ifdef LOCKSTEP_AVX512
  if constexpr (is_avx512<T, L>) {
    using P = Pack<T, L>;
    constexpr int down = _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC;
    // Newton's steps take 14 bits to within half a unit. The last is rounded down.
    P below;
    if constexpr (sizeof(T) == 4) {
      const P inverse = P::wrap(_mm512_maskz_rsqrt14_ps(0xffff, x.native));
      const P root = x * inverse;
      below.native = _mm512_fmadd_round_ps(fma(-root, root, x).native, (inverse * 0.5F).native,
                                           root.native, down);
    } else {
      const P inverse = P::wrap(_mm512_maskz_rsqrt14_pd(0xff, x.native));
      const P rough_root = x * inverse;
      const P half = inverse * 0.5;
      const P error = fma(-rough_root, half, 0.5);
      const P root = fma(rough_root, error, rough_root);
      below.native = _mm512_fmadd_round_pd(fma(-root, root, x).native,
                                           fma(half, error, half).native, root.native, down);
    }
    // Tuckerman's test: the root is nearer to the next number if x exceeds the product of the two.
    const P above = P::from_bits(below.bits() + 1);
    return select(fma(below, above, -x) < 0, above, below);
  }
#endif
  return sqrt(x);
}

}  // namespace LOCKSTEP_ISA
}  // namespace lockstep::detail
