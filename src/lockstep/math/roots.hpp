// Roots, each ending in one Newton step on an exact residual.
#pragma once

#include <lockstep/math/extended_quotients.hpp>
#include <lockstep/math/log.hpp>

namespace lockstep::detail {

/// The hardware's, which is correctly rounded everywhere.
struct Sqrt {
  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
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
    const P k = small_integer_to_real<P>((magnitude_bits(x) >> F::fraction_bits) - (F::bias + 1));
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
  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x, P y) {
    using F = Format<typename P::value_type>;
    const auto y_is_larger = magnitude_bits(y) > magnitude_bits(x);
    const P far = select(y_is_larger, y, x);
    const P near = select(y_is_larger, x, y);
    // Takes the larger into [2, 4).
    const auto exponent = far.bits() & F::infinity;
    const P scale = P::from_bits(exponent ^ F::infinity);
    const Extended<P> sum = ordered_sum(exact_product(far * scale, far * scale),
                                        exact_product(near * scale, near * scale));
    return valid_if(is_positive_normal(P::from_bits(exponent)),
                    rounded_sum(rough_sqrt(sum)) * 0.5F * P::from_bits(exponent));
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x, P y) {
    using T = typename P::value_type;
    const auto subnormal = is_subnormal(x) & is_subnormal(y);
    const P lift = select(subnormal, P(subnormal_lift<T>), P(1));
    const auto lifted = attempt(x * lift, y * lift);
    const auto infinite =
        (magnitude_bits(x) == Format<T>::infinity) | (magnitude_bits(y) == Format<T>::infinity);
    return select(lifted.valid, lifted.value / lift,
                  select(infinite, infinity<P>(), abs(x) + abs(y)));
  }
};

}  // namespace lockstep::detail
