// Reading exponents, and scaling by powers of two.
#pragma once

#include <lockstep/core/pack_math.hpp>

namespace lockstep::detail {
inline namespace LOCKSTEP_ISA {

/// The signed integer that a word holds above the fraction's bits, as a real.
template <class Integer, int L>
LOCKSTEP_INLINE auto leading_integer(Pack<Integer, L> word) {
  using T = std::conditional_t<sizeof(Integer) == 4, float, double>;
  using F = Format<T>;
  using P = Pack<T, L>;
#ifdef LOCKSTEP_X86
  if constexpr (L == 1) {
    return admit(static_cast<T>(word.native >> F::fraction_bits));
  } else if constexpr (sizeof(T) == 4 || is_avx512<T, L>) {
    return P::wrap(
        rounded::opaque(__builtin_convertvector(word.native >> F::fraction_bits, Native<T, L>)));
  }
#endif
  constexpr Integer offset = F::bias + 1;
  return small_integer_to_real<P>(((word + offset * F::min_normal) >> F::fraction_bits) - offset);
}

/// x 2^k for an x near 1, or NaN. Overflow and underflow round as they should. k is the floor of
/// `real`, and is in the low bits of `word`.
template <class T, int L>
LOCKSTEP_INLINE Pack<T, L> scale_by(Pack<T, L> x, [[maybe_unused]] Pack<T, L> real,
                                    Pack<Word<T>, L> word) {
  using P = Pack<T, L>;
#ifdef LOCKSTEP_AVX512
  if constexpr (is_avx512<T, L> && sizeof(T) == 4) {
    return P::wrap(rounded::opaque(_mm512_maskz_scalef_ps(0xffff, x.native, real.native)));
  } else if constexpr (is_avx512<T, L>) {
    return P::wrap(rounded::opaque(_mm512_maskz_scalef_pd(0xff, x.native, real.native)));
  }
#endif
  const auto half = word >> 1;
  return x * P::from_bits((half << Format<T>::fraction_bits) + Format<T>::one) *
         P::from_bits(((word - half) << Format<T>::fraction_bits) + Format<T>::one);
}

/// The integer k of a factor 2^k, in the two forms that `scale_by` takes.
template <class P>
struct Exponent {
  using T = typename P::value_type;
  P real;
  typename P::Bits word;

  LOCKSTEP_INLINE P scale(P x) const { return scale_by(x, real, word); }

  /// For a normal x and a normal result.
  LOCKSTEP_INLINE P scale_within_range(P x) const {
    if constexpr (is_avx512<T, P::lanes>) {
      return scale(x);
    } else {
      return P::from_bits(x.bits() + (word << Format<T>::fraction_bits));
    }
  }

  /// 2^(k + offset) and 2^(offset - k), if they are normal.
  LOCKSTEP_INLINE P power(int offset = 0) const {
    return P::from_bits((word << Format<T>::fraction_bits) + bits_of_power(offset));
  }
  LOCKSTEP_INLINE P inverse_power(int offset = 0) const {
    return P::from_bits(bits_of_power(offset) - (word << Format<T>::fraction_bits));
  }

 private:
  static LOCKSTEP_INLINE Word<T> bits_of_power(int k) {
    return Format<T>::one + k * Format<T>::min_normal;
  }
};

}  // namespace LOCKSTEP_ISA
}  // namespace lockstep::detail
