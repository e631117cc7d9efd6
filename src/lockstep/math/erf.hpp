// The error function and its complement.
#pragma once

#include <lockstep/core/pack_convert.hpp>
#include <lockstep/math/exp.hpp>

namespace lockstep::detail {

/// Below 1 it is a polynomial, and above it is 1 - erfc(1) (1 + polynomial)^16.
struct Erf {
  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    using T = typename P::value_type;
    const auto is_near = is_within(x, 1);
    const P near = fma(x, erf_near(fma(x, x, -0.5F)), x);
    if (all(is_near)) return with_sign_of(x, near);
    // Beyond this the result rounds to 1.
    constexpr T saturation = is_single<P> ? 4 : 6;
    const P v = select(is_within(x, saturation), abs(x), P(saturation)) - 1;
    // Squaring 1 + w as w (w + 2) + 1 keeps the digits of a small w.
    P w;
    if constexpr (is_single<P>) {
      w = erf_far_float(v);
    } else {
      w = erf_far_double(v);
    }
    LOCKSTEP_UNROLL
    for (int i = 0; i < 3; ++i) w = fma(w, w, w + w);
    const P root = fma(w, Constants<T>::root_of_erfc_one, Constants<T>::root_of_erfc_one);
    const P far = fma(-root, root, 1);
    return unless_nan(x, with_sign_of(x, select(is_near, near, far)));
  }
};

/// erfc |x| = u exp(H(2 u - 1) - x^2), where u = 2 / (2 + |x|) and H is nearly a straight line.
struct Erfc {
  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    // Beyond this the result rounds to 0 or 2.
    constexpr typename P::value_type saturation = is_single<P> ? 10.25 : 27.5;
    const P size = select(is_within(x, saturation), abs(x), P(saturation));
    P positive;
    if constexpr (is_single<P>) {
      positive = in_double([](auto wide) LOCKSTEP_INLINE_LAMBDA { return for_float(wide); }, size);
    } else {
      positive = for_double(size);
    }
    return unless_nan(x, select(x.bits() < 0, P(2) - positive, positive));
  }

 private:
  template <class P>
  static LOCKSTEP_INLINE P for_float(P size) {
    const P u = P(2) / (size + 2);
    const P power = fma(size * -Constants<double>::log2_e, size, rough_erfc_log2(fma(u, 2, -1)));
    return rough_exp2(power).scale_within_range() * u;
  }

  template <class P>
  static LOCKSTEP_INLINE P for_double(P size) {
    using C = Constants<double>;
    using E = Extended<P>;
    const E divisor = exact_ordered_sum(P(1), size * 0.5F);
    const P inverse = reciprocal(divisor.high);
    const E u{inverse, fma(-inverse, divisor.low, fma(-inverse, divisor.high, 1)) * inverse};

    const E linear = exact_ordered_sum(P(-1), u.high + u.high);
    const E t{linear.high, fma(u.low, 2, linear.low)};
    E h = ordered_sum(E{C::erfc_log_0_high, C::erfc_log_0_low},
                      t * E{C::erfc_log_1_high, C::erfc_log_1_low});
    h.low = fma(t.high * t.high, erfc_tail(t.high), h.low);
    const E square = exact_product(-size, size);
    const E head = exact_sum(square.high, h.high);
    const E power = exact_sum(head.high, h.low);
    const ExpArgument<P> argument(E{power.high, power.low + (head.low + square.low)});
    const E product = normalized(argument.exponential(exp_tail(argument.r.high))) * u;
    return Unscaled<P>{rounded_sum(product), argument.exponent}.scale();
  }
};

}  // namespace lockstep::detail
