// e^x = 2^k e^r with |r| <= ln 2 / 2.
#pragma once

#include <lockstep/core/exponents.hpp>
#include <lockstep/core/extended.hpp>
#include <lockstep/math/coefficients.hpp>
#include <lockstep/math/function.hpp>

namespace lockstep::detail {

/// significand 2^k.
template <class P>
struct Unscaled {
  P significand;
  Exponent<P> exponent;

  LOCKSTEP_INLINE P scale_within_range() const { return exponent.scale_within_range(significand); }
  LOCKSTEP_INLINE P scale() const { return exponent.scale(significand); }
};

/// Below this magnitude of x, e^x is a normal number.
template <class T>
constexpr T exp_normal_limit = sizeof(T) == 8 ? 708 : 87;

/// From this magnitude on, it is zero or infinite.
template <class T>
constexpr T exp_saturation = sizeof(T) == 8 ? 750 : 105;

/// The k for which k ln 2 is nearest to x.
template <class P>
LOCKSTEP_INLINE Exponent<P> exponent_near(P x) {
  using T = typename P::value_type;
  const P shifted = fma(x, Constants<T>::log2_e, integer_shift<T>);
  return {shifted - integer_shift<T>, shifted.bits()};
}

/// x = k ln 2 + r.
template <class P>
struct ExpArgument {
  using C = Constants<typename P::value_type>;
  Exponent<P> k;
  Extended<P> r;

  LOCKSTEP_INLINE explicit ExpArgument(P x) : k(exponent_near(x)) {
    const P rest = fma(k.real, -C::ln2_high, x);
    r.high = fma(k.real, -C::ln2_low, rest);
    r.low = fma(k.real, -C::ln2_low, rest - r.high);
  }

  /// e^r, given (e^r - 1 - r) / r^2. The low part is not normalized.
  LOCKSTEP_INLINE Extended<P> exponential(P tail) const {
    const auto linear = exact_ordered_sum(P(1), r.high);
    return {linear.high, fma(r.high * r.high, tail, fma(r.low, linear.high, linear.low))};
  }
};

template <class P>
LOCKSTEP_INLINE Unscaled<P> exp_unscaled(P x) {
  const ExpArgument<P> argument(x);
  const P r = argument.r.high;
  return {fma(fma(exp_tail(r), r, 1), r, 1), argument.k};
}

/// x, or `bound` with x's sign if x is beyond it or NaN.
template <class P>
LOCKSTEP_INLINE P clamp_magnitude(P x, typename P::value_type bound) {
  return select(is_within(x, bound), x, flip_sign(P(bound), sign_bit(x)));
}

/// The result, or NaN if x is.
template <class P>
LOCKSTEP_INLINE P unless_nan(P x, P result) {
  return select(is_nan(x), quiet_nan<P>(), result);
}

struct Exp {
  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x) {
    return valid_if(is_within(x, exp_normal_limit<typename P::value_type>),
                    exp_unscaled(x).scale_within_range());
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x) {
    return unless_nan(
        x, exp_unscaled(clamp_magnitude(x, exp_saturation<typename P::value_type>)).scale());
  }
};

struct Exp2 {
  template <class P>
  static LOCKSTEP_INLINE Unscaled<P> unscaled(P x) {
    const P shifted = x + integer_shift<typename P::value_type>;
    const P k = shifted - integer_shift<typename P::value_type>;
    const P r = x - k;
    return {fma(exp2_slope(r), r, 1), {k, shifted.bits()}};
  }

  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x) {
    return valid_if(is_within(x, Format<typename P::value_type>::bias - 2),
                    unscaled(x).scale_within_range());
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x) {
    return unless_nan(
        x, unscaled(clamp_magnitude(x, Format<typename P::value_type>::bias + 60)).scale());
  }
};

struct Expm1 {
  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x) {
    const ExpArgument<P> argument(x);
    const Extended<P> e = argument.exponential(exp_fine_tail(argument.r.high));
    const P scale = argument.k.power();
    const Extended<P> sum = exact_sum(e.high * scale, P(-1));
    return valid_if(is_within(x, exp_normal_limit<typename P::value_type>),
                    with_sign_of(x, sum.high + fma(e.low, scale, sum.low)));
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x) {
    const auto moderate = attempt(x);
    return select(moderate.valid, moderate.value, Exp::anywhere(x) - 1);
  }
};

}  // namespace lockstep::detail
