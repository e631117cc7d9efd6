// e^x = 2^k e^r with |r| <= ln 2 / 2. Error below 0.95 ULP.
#pragma once

#include <lockstep/core/extended.hpp>
#include <lockstep/math/coefficients.hpp>

namespace lockstep::detail {

/// significand 2^k, with k in the low bits of `exponent`.
template <class P>
struct Unscaled {
  using T = typename P::value_type;
  P significand;
  typename P::Bits exponent;

  /// For a result that is a normal number.
  LOCKSTEP_INLINE P scale_within_range() const {
    return P::from_bits(significand.bits() + (exponent << Format<T>::fraction_bits));
  }

  /// In two halves, so that overflow and underflow round as they should.
  LOCKSTEP_INLINE P scale() const {
    const auto first = exponent >> 1;
    const auto second = (exponent - first) << Format<T>::fraction_bits;
    return Unscaled{significand, first}.scale_within_range() *
           P::from_bits(second + Format<T>::one);
  }
};

/// Below this magnitude of x, e^x is a normal number.
template <class T>
constexpr T exp_normal_limit = sizeof(T) == 8 ? 708 : 87;

/// From this magnitude on, it is zero or infinite.
template <class T>
constexpr T exp_saturation = sizeof(T) == 8 ? 750 : 105;

template <class P>
LOCKSTEP_INLINE Unscaled<P> exp_unscaled(P x) {
  using T = typename P::value_type;
  using C = Constants<T>;
  const P shifted = fma(x, C::log2_e, integer_shift<T>);
  const P k = shifted - integer_shift<T>;
  const P r = fma(k, -C::ln2_low, fma(k, -C::ln2_high, x));
  return {fma(fma(exp_tail(r), r, 1), r, 1), shifted.bits()};
}

/// The same for a longer argument, with fewer roundings.
template <class P>
LOCKSTEP_INLINE Unscaled<P> exp_unscaled(Extended<P> x) {
  using T = typename P::value_type;
  using C = Constants<T>;
  const P shifted = fma(x.high, C::log2_e, integer_shift<T>);
  const P k = shifted - integer_shift<T>;
  const auto r = exact_ordered_sum(fma(k, -C::ln2_high, x.high), fma(k, -C::ln2_low, x.low));
  const auto linear = exact_ordered_sum(P(1), r.high);
  const P rest = fma(r.high * r.high, exp_tail(r.high), fma(r.low, linear.high, linear.low));
  return {linear.high + rest, shifted.bits()};
}

/// x, or `bound` with x's sign if x is beyond it or NaN.
template <class P>
LOCKSTEP_INLINE P clamp_magnitude(P x, typename P::value_type bound) {
  return select(is_within(x, bound), x, flip_sign(P(bound), sign_bit(x)));
}

struct Exp {
  template <class P>
  static LOCKSTEP_COLD P anywhere(P x) {
    const P result =
        exp_unscaled(clamp_magnitude(x, exp_saturation<typename P::value_type>)).scale();
    return select(is_nan(x), x + x, result);
  }

  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    if (LOCKSTEP_UNLIKELY(!all(is_within(x, exp_normal_limit<typename P::value_type>)))) {
      return anywhere(x);
    }
    return exp_unscaled(x).scale_within_range();
  }
};

}  // namespace lockstep::detail
