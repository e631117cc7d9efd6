// e^x = 2^k e^r with |r| <= ln 2 / 2.
#pragma once

#include <lockstep/core/extended.hpp>
#include <lockstep/math/coefficients.hpp>
#include <lockstep/math/function.hpp>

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

/// x = k ln 2 + r, with k in the low bits of `exponent`.
template <class P>
struct ExpArgument {
  using T = typename P::value_type;
  using C = Constants<T>;
  Extended<P> r;
  typename P::Bits exponent;

  /// For an x near `estimate`, where remainder(k) gives r.
  template <class Remainder>
  LOCKSTEP_INLINE ExpArgument(P estimate, const Remainder& remainder) {
    r = remainder(find_k(estimate));
  }

  LOCKSTEP_INLINE explicit ExpArgument(P x) {
    const P k = find_k(x);
    const P rest = fma(k, -C::ln2_high, x);
    r.high = fma(k, -C::ln2_low, rest);
    r.low = fma(k, -C::ln2_low, rest - r.high);
  }

  LOCKSTEP_INLINE explicit ExpArgument(Extended<P> x) {
    const P k = find_k(x.high);
    r = exact_ordered_sum(fma(k, -C::ln2_high, x.high), fma(k, -C::ln2_low, x.low));
  }

  /// e^r, given (e^r - 1 - r) / r^2. The low part is not normalized.
  LOCKSTEP_INLINE Extended<P> exponential(P tail) const {
    const auto linear = exact_ordered_sum(P(1), r.high);
    return {linear.high, fma(r.high * r.high, tail, fma(r.low, linear.high, linear.low))};
  }

  /// e^x, with fewer roundings than exp_unscaled.
  LOCKSTEP_INLINE Unscaled<P> unscaled() const {
    return {rounded_sum(exponential(exp_tail(r.high))), exponent};
  }

 private:
  LOCKSTEP_INLINE P find_k(P x) {
    const P shifted = fma(x, C::log2_e, integer_shift<T>);
    exponent = shifted.bits();
    return shifted - integer_shift<T>;
  }
};

/// 2^k for a normal result, with k in the low bits.
template <class P>
LOCKSTEP_INLINE P power_of_two(typename P::Bits k) {
  return Unscaled<P>{1, k}.scale_within_range();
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

/// 2^x, given (2^r - 1) / r as a function of r.
template <class P, class Slope>
LOCKSTEP_INLINE Unscaled<P> exp2_with(P x, Slope slope) {
  const P shifted = x + integer_shift<typename P::value_type>;
  const P r = x - (shifted - integer_shift<typename P::value_type>);
  return {fma(slope(r), r, 1), shifted.bits()};
}

/// In doubles, to the precision that a float result needs.
template <class P>
LOCKSTEP_INLINE Unscaled<P> rough_exp2(P x) {
  return exp2_with(x, [](P r) LOCKSTEP_INLINE_LAMBDA { return rough_exp2_slope(r); });
}

struct Exp2 {
  template <class P>
  static LOCKSTEP_INLINE Unscaled<P> unscaled(P x) {
    return exp2_with(x, [](P r) LOCKSTEP_INLINE_LAMBDA { return exp2_slope(r); });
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

/// e^x - 1 for an x whose exponential is normal. The low part is not normalized.
template <class P>
LOCKSTEP_INLINE Extended<P> extended_expm1(P x) {
  const ExpArgument<P> argument(x);
  const Extended<P> e = argument.exponential(exp_fine_tail(argument.r.high));
  const P scale = power_of_two<P>(argument.exponent);
  const Extended<P> sum = exact_sum(e.high * scale, P(-1));
  return {sum.high, fma(e.low, scale, sum.low)};
}

struct Expm1 {
  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x) {
    return valid_if(is_within(x, exp_normal_limit<typename P::value_type>),
                    with_sign_of(x, rounded_sum(extended_expm1(x))));
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x) {
    const auto moderate = attempt(x);
    return select(moderate.valid, moderate.value, Exp::anywhere(x) - 1);
  }
};

}  // namespace lockstep::detail
