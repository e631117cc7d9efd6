// Each is a known angle, plus or minus an angle small enough for one polynomial.
#pragma once

#include <lockstep/math/coefficients.hpp>
#include <lockstep/math/extended_quotients.hpp>
#include <lockstep/math/function.hpp>
#include <lockstep/math/tables.hpp>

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
  const P near = least(y, x);
  const P far = greatest(y, x);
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

/// atan c + atan((|x| - c) / (1 + |x| c)), where the centre c is |x| rounded to two fraction bits.
struct Atan {
  static constexpr bool is_long_chain = true;

  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    using T = typename P::value_type;
    using F = Format<T>;
    constexpr Word<T> spacing = F::min_normal / 4;
    // Beyond this the result rounds to pi / 2.
    const P size = capped_abs(x, 0x1p60F);
    const auto nearest = (size.bits() + spacing / 2) & -spacing;
    // The numbers at the two ends stand for 0 and infinity.
    const P centre = least(greatest(P::from_bits(nearest), P(0.375F)), P(5));
    const auto is_small = centre.bits() == P(0.375F).bits();
    const auto is_large = centre.bits() == P(5).bits();
    const P c = select(is_small, P(0), centre);
    const P t = select(is_large, P(-1), size - c) / select(is_large, size, fma(size, c, 1));
    const auto known =
        atan_of_centre<P>((centre.bits() - P(0.5F).bits()) >> (F::fraction_bits - 2));
    const P square = padded_square(t);
    return flip_sign(known.high + (t + fma(t * square, atan_tail(square), known.low)), sign_bit(x));
  }
};

template <class T>
constexpr T angle_range = sizeof(T) == 8 ? 0x1p960 : 0x1p96;

struct Atan2 {
  static constexpr bool is_long_chain = true;

  template <class P>
  static LOCKSTEP_INLINE auto attempt(P y, P x) {
    using T = typename P::value_type;
    const P far = greatest(abs(y), abs(x));
    return valid_if(is_between(far, bit_cast<Word<T>>(1 / angle_range<T>),
                               bit_cast<Word<T>>(T{angle_range<T>})),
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
