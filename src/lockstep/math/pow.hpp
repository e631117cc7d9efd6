// x^y = e^(y log x), with the logarithm in twice the result's precision. Error below 0.8 ULP.
#pragma once

#include <lockstep/core/pack_convert.hpp>
#include <lockstep/math/exp.hpp>
#include <lockstep/math/log.hpp>

namespace lockstep::detail {

/// On packs of double, for a result that will be rounded to Result.
template <class Result>
struct PowFor {
  template <class P>
  static LOCKSTEP_INLINE Extended<P> y_log_x(NearOne<P> x, P y) {
    if constexpr (sizeof(Result) == 8) {
      return extended_log_of(x) * y;
    } else {
      return {log_of(x) * y, 0};
    }
  }

  template <class P>
  static LOCKSTEP_INLINE Unscaled<P> exp_of(Extended<P> x) {
    if constexpr (sizeof(Result) == 8) {
      return exp_unscaled(x);
    } else {
      return exp_unscaled(x.high);
    }
  }

  template <class P>
  static LOCKSTEP_COLD P anywhere(P x, P y) {
    // Any exponent beyond this is an even integer that saturates every base but 1.
    const P bounded_y = clamp_magnitude(y, 0x1p70);
    const Extended<P> power = y_log_x(split_positive(abs(x)), bounded_y);
    P result =
        exp_of(Extended<P>{clamp_magnitude(power.high, exp_saturation<double>),
                           select(is_within(power.high, exp_saturation<double>), power.low, P(0))})
            .scale();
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

  template <class P>
  LOCKSTEP_INLINE P operator()(P x, P y) const {
    const Extended<P> power = y_log_x(split_normal(x), y);
    const auto ordinary = is_positive_normal(x) & is_within(power.high, exp_normal_limit<double>);
    if (LOCKSTEP_UNLIKELY(!all(ordinary))) return anywhere(x, y);
    return exp_of(power).scale_within_range();
  }
};

struct Pow {
  template <class P>
  LOCKSTEP_INLINE P operator()(P x, P y) const {
    if constexpr (is_single<P>) {
      return in_double(PowFor<float>{}, x, y);
    } else {
      return PowFor<double>{}(x, y);
    }
  }
};

}  // namespace lockstep::detail
