// Roots, each ending in one Newton step on an exact residual.
#pragma once

#include <lockstep/core/exponents.hpp>
#include <lockstep/core/stepwise_sqrt.hpp>
#include <lockstep/math/coefficients.hpp>
#include <lockstep/math/extended_quotients.hpp>
#include <lockstep/math/function.hpp>

namespace lockstep::detail {

struct Sqrt {
  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    if constexpr (is_avx512<typename P::value_type, P::lanes>) {
      if (LOCKSTEP_LIKELY(all(has_normal_remainder(x)))) return stepwise_sqrt(x);
    }
    return sqrt(x);
  }
};

/// Lifts a subnormal number into the normal range. Its exponent is a multiple of 2 and of 3.
template <class T>
constexpr T subnormal_lift = 0x1p60;

/// Or zero.
template <class P>
LOCKSTEP_INLINE typename P::Condition is_subnormal(P x) {
  return magnitude_bits(x) < Format<typename P::value_type>::min_normal;
}

struct Rsqrt {
  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x) {
    using F = Format<typename P::value_type>;
    // The bits are nearly the logarithm, which gives a start within 4%. With e = 1 - x r^2, the
    // root is r (1 + e/2 + 3 e^2/8 + 5 e^3/16 + ...).
    P r = P::from_bits((F::one + F::one / 2 - F::min_normal / 15) - (x.bits() >> 1));
    P e = fma(-(x * r), r, 1);
    r = fma(r * e, fma(fma(e, 0.3125F, 0.375F), e, 0.5F), r);
    const Extended<P> root = exact_product(x, r);
    e = fma(-root.low, r, fma(-root.high, r, 1));
    const P series = is_single<P> ? P(0.5F) : fma(fma(e, 0.3125F, 0.375F), e, 0.5F);
    return valid_if(is_positive_normal(x), fma(r * e, series, r));
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x) {
    using T = typename P::value_type;
    const auto subnormal = is_subnormal(x);
    const auto lifted = attempt(select(subnormal, x * subnormal_lift<T>, x));
    return select(lifted.valid, select(subnormal, lifted.value * 0x1p30F, lifted.value),
                  reciprocal(sqrt(x)));
  }
};

struct Cbrt {
  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x) {
    using T = typename P::value_type;
    using F = Format<T>;
    // |x| = 2^(3 q) m, with m = 2^j times a number in [1, 2).
    const P k = leading_integer(magnitude_bits(x) - (F::one + F::min_normal));
    const P shifted = fma(k, T{1} / 3, integer_shift<T>);
    const P j_minus_one = fma(shifted - integer_shift<T>, -3, k);
    const auto q = shifted.bits() << F::fraction_bits;
    const P m = P::from_bits(magnitude_bits(x) - (q + q + q));

    // The parabola through 1, 2^(-1/3) and 2^(-2/3).
    constexpr T middle = 0.7937005259840998;
    constexpr T last = middle * middle;
    const P factor =
        fma(fma(j_minus_one, (1 + last) / 2 - middle, (last - 1) / 2), j_minus_one, middle);
    P r = inverse_cbrt(P::from_bits((x.bits() & F::fraction_mask) | F::one)) * factor;
    if constexpr (!is_single<P>) r = fma(r * (T{1} / 3), fma(-(m * r), r * r, 1), r);
    const P r_squared = r * r;
    const P root = m * r_squared;
    const Extended<P> square = exact_product(root, root);
    const P residual = fma(-square.low, root, fma(-square.high, root, m));
    const P result = fma(residual, r_squared * (T{1} / 3), root);
    return valid_if(is_positive_normal(abs(x)), P::from_bits((result.bits() + q) | sign_bit(x)));
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x) {
    using T = typename P::value_type;
    const auto subnormal = is_subnormal(x);
    const auto lifted = attempt(select(subnormal, x * subnormal_lift<T>, x));
    return select(lifted.valid, select(subnormal, lifted.value * 0x1p-20F, lifted.value), x);
  }
};

struct Hypot {
  static constexpr bool is_long_chain = true;

  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x, P y) {
    const P far = greatest(abs(x), abs(y));
    const P near = least(abs(x), abs(y));
    const Extended<P> square = exact_product(far, far);
    const P high = fma(near, near, square.high);
    const Extended<P> sum{high, fma(near, near, square.high - high) + square.low};
    return valid_if(has_normal_remainder(high), rounded_sum(rough_moderate_sqrt(sum)));
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x, P y) {
    using T = typename P::value_type;
    constexpr T lift = is_single<P> ? 0x1p100 : 0x1p700;
    const auto moderate = attempt(x, y);
    const P scale = select(is_within(x, 1) & is_within(y, 1), P(lift), P(1 / lift));
    const auto infinite =
        (magnitude_bits(x) == Format<T>::infinity) | (magnitude_bits(y) == Format<T>::infinity);
    const auto regular = is_finite(x) & is_finite(y) & !(is_zero(x) & is_zero(y));
    const P extreme = select(regular, attempt(x * scale, y * scale).value / scale,
                             select(infinite, infinity<P>(), abs(x) + abs(y)));
    return select(moderate.valid, moderate.value, extreme);
  }
};

}  // namespace lockstep::detail
