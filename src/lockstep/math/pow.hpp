// x^y = e^(y log x), with the logarithm in twice the result's precision.
#pragma once

#include <lockstep/core/pack_convert.hpp>
#include <lockstep/math/exp.hpp>
#include <lockstep/math/log.hpp>

namespace lockstep::detail {

/// x^y for a positive x, and whether that is a normal number.
struct PowerInDouble {
  template <class P>
  static LOCKSTEP_INLINE auto of(NearOne<P> x, P y, bool saturate) {
    Extended<P> power = extended_log_of(x) * y;
    const auto normal = is_within(power.high, exp_normal_limit<double>);
    if (saturate) {
      const auto moderate = is_within(power.high, exp_saturation<double>);
      power = {clamp_magnitude(power.high, exp_saturation<double>),
               select(moderate, power.low, P(0))};
    }
    return valid_if(normal, ExpArgument<P>(power).unscaled());
  }
};

/// The same in doubles, to the precision that a float result needs.
struct PowerInFloat {
  template <class P>
  static LOCKSTEP_INLINE auto of(NearOne<P> x, P y, bool saturate) {
    const P s = x.f / (x.f + 2);
    P power = fma(s, rough_log2_slope(s * s), x.k) * y;
    const auto normal = is_within(power, 1000);
    if (saturate) power = clamp_magnitude(power, 1000);
    return valid_if(normal, rough_exp2(power));
  }
};

/// On packs of double.
template <class Power, class P>
LOCKSTEP_INLINE P pow_anywhere(P x, P y) {
  // Any exponent beyond this is an even integer that saturates every base but 1.
  const P bounded_y = clamp_magnitude(y, 0x1p70);
  P result = Power::of(split_positive(abs(x)), bounded_y, true).value.scale();
  const auto extreme_base = is_zero(x) | !is_finite(x);
  const auto grows = ((magnitude_bits(x) - 1) ^ y.bits()) >= 0;
  result = select(extreme_base, select(grows, infinity<P>(), P(0)), result);

  const P size = abs(bounded_y);
  const auto may_have_fraction = is_within(size, 0x1p52);
  const P units_last = select(may_have_fraction, size + 0x1p52, size);
  const auto fractional = may_have_fraction & (units_last - 0x1p52 != size);
  const auto odd_sign = select(is_within(size, 0x1p53) & !fractional, units_last.bits() << 63, 0);
  result = flip_sign(result, odd_sign & x.bits());

  const auto undefined = (x.bits() < 0) & fractional & !extreme_base;
  result = select(undefined | is_nan(x) | is_nan(y), quiet_nan<P>(), result);
  return select(is_zero(y) | (x.bits() == Format<double>::one), P(1), result);
}

struct Pow {
  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x, P y) {
    if constexpr (is_single<P>) {
      // A result that is not valid becomes NaN, which survives the way back to float.
      const P result = in_double(
          [](auto a, auto b) LOCKSTEP_INLINE_LAMBDA {
            const auto power = PowerInFloat::of(split_normal(a), b, false);
            return select(power.valid, power.value.scale_within_range(), quiet_nan<decltype(a)>());
          },
          x, y);
      return valid_if(is_positive_normal(x) & !is_nan(result), result);
    } else {
      const auto power = PowerInDouble::of(split_normal(x), y, false);
      return valid_if(is_positive_normal(x) & power.valid, power.value.scale_within_range());
    }
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x, P y) {
    if constexpr (is_single<P>) {
      return in_double([](auto a, auto b)
                           LOCKSTEP_INLINE_LAMBDA { return pow_anywhere<PowerInFloat>(a, b); },
                       x, y);
    } else {
      return pow_anywhere<PowerInDouble>(x, y);
    }
  }
};

}  // namespace lockstep::detail
