// x^y = e^(y log x), with the logarithm in nearly twice the precision.
#pragma once

#include <lockstep/math/log.hpp>
#include <lockstep/math/stepped_exp.hpp>

namespace lockstep::detail {

/// log(2^k m) = k ln 2 + log c + 2 atanh(u / 2), where the centre c is m rounded to a few bits.
template <class T>
struct SteppedLog {
  using F = Format<T>;
  using C = Constants<T>;
  static constexpr int centre_bits = sizeof(T) == 8 ? 5 : 4;
  static constexpr Word<T> spacing = F::min_normal >> centre_bits;
  /// The first m that rounds to 1.
  static constexpr T lowest = 1 - T{0.25} / (1 << centre_bits);

  /// The low part is not normalized.
  template <class P>
  static LOCKSTEP_INLINE Extended<P> of(Binade<P> x) {
    const P centre = P::from_bits((x.position & (F::min_normal - spacing)) | F::one);
    const Extended<P> known = log_of_centre<P>(x.position >> (F::fraction_bits - centre_bits));
    const P distance = x.m - centre;
    const P half = distance * 0.5F;
    const P inverse = reciprocal(centre + half);
    const P u = distance * inverse;
    const P remainder = fma(-u, half, fma(-u, centre, distance));

    const Extended<P> sum = exact_ordered_sum(fma(x.k, C::ln2_high, known.high), u);
    const P low = fma(remainder, inverse, sum.low + fma(x.k, C::ln2_low, known.low));
    const P square = u * u;
    if constexpr (is_single<P>) {
      return {sum.high, fma(u * square, log_step_tail_float(square), low)};
    } else {
      return {sum.high, fma(u * square, log_step_tail_double(square), low)};
    }
  }
};

struct Pow {
  static constexpr bool is_long_chain = true;

  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x, P y) {
    using T = typename P::value_type;
    const Extended<P> power = SteppedLog<T>::of(Binade<P>(x, SteppedLog<T>::lowest)) * y;
    const P estimate = rounded_sum(power);
    return valid_if(is_positive_normal(x) & is_within(estimate, exp_normal_limit<T>),
                    SteppedExp<P>(power, estimate).value_within_range());
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x, P y) {
    using T = typename P::value_type;
    using F = Format<T>;
    // Any exponent beyond this is an even integer that saturates every base but 1.
    const P bounded_y = clamp_magnitude(y, 0x1p70F);
    P result = of_positive(abs(x), bounded_y);
    const auto extreme_base = is_zero(x) | !is_finite(x);
    const auto grows = ((magnitude_bits(x) - 1) ^ y.bits()) >= 0;
    result = select(extreme_base, select(grows, infinity<P>(), P(0)), result);

    constexpr T whole = 1 / F::epsilon;
    const P size = abs(bounded_y);
    const auto may_have_fraction = is_within(size, whole);
    const P units_last = select(may_have_fraction, size + whole, size);
    const auto fractional = may_have_fraction & ((units_last - whole).bits() != size.bits());
    const auto odd_sign =
        select(is_within(size, 2 * whole) & !fractional, units_last.bits() << (F::width - 1), 0);
    result = flip_sign(result, odd_sign & x.bits());

    const auto undefined = (x.bits() < 0) & fractional & !extreme_base;
    result = select(undefined | is_nan(x) | is_nan(y), quiet_nan<P>(), result);
    return select(is_zero(y) | (x.bits() == F::one), P(1), result);
  }

 private:
  template <class P>
  static LOCKSTEP_INLINE P of_positive(P x, P y) {
    using T = typename P::value_type;
    const Extended<P> power =
        SteppedLog<T>::of(Binade<P>::of_positive(x, SteppedLog<T>::lowest)) * y;
    const P estimate = rounded_sum(power);
    const P clamped = clamp_magnitude(estimate, exp_saturation<T>);
    const auto moderate = is_within(estimate, exp_saturation<T>);
    return SteppedExp<P>(select(moderate, power, Extended<P>{clamped, 0}), clamped).value();
  }
};

}  // namespace lockstep::detail
