// Each is a multiple of pi / 4, plus or minus an angle small enough for one polynomial.
#pragma once

#include <lockstep/math/coefficients.hpp>
#include <lockstep/math/extended_quotients.hpp>
#include <lockstep/math/function.hpp>

namespace lockstep::detail {

/// eighths pi / 4 + factor angle, where the factor is a signed power of two.
template <class P>
LOCKSTEP_INLINE P add_eighth_turns(P eighths, P factor, Extended<P> angle) {
  using C = Constants<typename P::value_type>;
  const Extended<P> sum = exact_ordered_sum(eighths * C::quarter_pi_high, factor * angle.high);
  return sum.high + fma(factor, angle.low, fma(eighths, C::quarter_pi_low, sum.low));
}

/// asin |x| where |x| < 1/2, and otherwise acos |x| / 2.
template <class P>
LOCKSTEP_INLINE Extended<P> small_arcsine(P x, typename P::Condition is_small) {
  const P size = abs(x);
  const P square = select(is_small, padded_square(x), fma(size, -0.5F, 0.5F));
  Extended<P> t{size, 0};
  if (P::lanes > 1 || !is_small[0]) t = select(is_small, t, rough_sqrt(Extended<P>{square, 0}));
  return {t.high, fma(t.high * square, asin_tail(square), t.low)};
}

struct Asin {
  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    const auto is_small = is_within(x, 0.5F);
    return flip_sign(add_eighth_turns(select(is_small, P(0), P(2)), select(is_small, P(1), P(-2)),
                                      small_arcsine(x, is_small)),
                     sign_bit(x));
  }
};

struct Acos {
  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    const auto is_small = is_within(x, 0.5F);
    const P factor = flip_sign(select(is_small, P(-1), P(2)), sign_bit(x));
    return add_eighth_turns(select(is_small, P(2), P(2) - factor), factor,
                            small_arcsine(x, is_small));
  }
};

/// The angle of (x, |y|), where the larger coordinate is well inside the normal range.
template <class P>
LOCKSTEP_INLINE P upper_angle(P y, P x, typename P::Bits sign_of_x) {
  const auto is_steep = y.bits() > x.bits();
  const P near = select(is_steep, x, y);
  const P far = select(is_steep, y, x);
  // Beyond tan(pi / 8), turn by pi / 4.
  const P turned = select(near.bits() > (far * 0.41421F).bits(), P(1), P(0));
  const Extended<P> rise = exact_ordered_sum(-(turned * far), near);
  const Extended<P> run = exact_ordered_sum(far, turned * near);
  const P t = rise.high / run.high;
  const P square = padded_square(t);
  const P t_low = division_remainder(rise, run, t) * rough_reciprocal(run.high);
  const Extended<P> angle{t, fma(t * square, atan_tail(square), fma(-square, t_low, t_low))};

  // Mirror about the diagonal if it is steep, and then about the y axis if x is negative.
  const P factor = flip_sign(select(is_steep, P(-1), P(1)), sign_of_x);
  const P axis = select(is_steep, P(2), P(2) - flip_sign(P(2), sign_of_x));
  return add_eighth_turns(fma(factor, turned, axis), factor, angle);
}

template <class T>
constexpr T angle_range = sizeof(T) == 8 ? 0x1p960 : 0x1p96;

struct Atan {
  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    // Beyond this the result rounds to pi / 2.
    const P size = select(is_within(x, 0x1p60F) | is_nan(x), abs(x), P(0x1p60F));
    return flip_sign(upper_angle(size, P(1), 0), sign_bit(x));
  }
};

struct Atan2 {
  template <class P>
  static LOCKSTEP_INLINE auto attempt(P y, P x) {
    using T = typename P::value_type;
    const auto bounded = is_within(y, angle_range<T>) & is_within(x, angle_range<T>);
    const auto tiny = is_within(y, 1 / angle_range<T>) & is_within(x, 1 / angle_range<T>);
    return valid_if(bounded & !tiny,
                    flip_sign(upper_angle(abs(y), abs(x), sign_bit(x)), sign_bit(y)));
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P y, P x) {
    using T = typename P::value_type;
    const auto bounded = is_within(y, angle_range<T>) & is_within(x, angle_range<T>);
    const auto tiny = is_within(y, 1 / angle_range<T>) & is_within(x, 1 / angle_range<T>);
    const P scale = select(tiny, P(0x1p60F), select(bounded, P(1), P(0x1p-20F)));
    // Beside an infinity, which counts as 1, a finite coordinate counts as 0.
    const auto finite = is_finite(y) & is_finite(x);
    const auto size_of = [&](P v) LOCKSTEP_INLINE_LAMBDA {
      return select(finite, abs(v) * scale, select(is_finite(v), P(0), P(1)));
    };
    const P angle =
        upper_angle(size_of(y), select(is_zero(y) & is_zero(x), P(1), size_of(x)), sign_bit(x));
    return select(is_nan(y) | is_nan(x), quiet_nan<P>(), flip_sign(angle, sign_bit(y)));
  }
};

}  // namespace lockstep::detail
