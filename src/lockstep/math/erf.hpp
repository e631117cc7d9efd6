// The error function and its complement.
#pragma once

#include <lockstep/math/stepped_exp.hpp>

namespace lockstep::detail {

/// Below 1 it is a polynomial, and above it is 1 - erfc(1) (1 + polynomial)^16.
struct Erf {
  static constexpr bool is_long_chain = true;

  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    using T = typename P::value_type;
    const auto is_near = is_within(x, 1);
    const P near = fma(x, erf_near(fma(x, x, -0.5F)), x);
    if (all(is_near)) return with_sign_of(x, near);
    // Beyond this the result rounds to 1.
    constexpr T saturation = is_single<P> ? 4 : 6;
    const P v = capped_abs(x, saturation) - 1;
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
    return with_sign_of(x, select(is_near, near, far));
  }
};

/// erfc |x| = u exp(H(2 u - 1) - x^2), where u = 2 / (2 + |x|) and H is nearly a straight line.
struct Erfc {
  static constexpr bool is_long_chain = true;

  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    using T = typename P::value_type;
    using C = Constants<T>;
    // Beyond this the result rounds to 0 or 2.
    constexpr T saturation = is_single<P> ? 10.25 : 27.5;
    const P size = capped_abs(x, saturation);
    const P half = size * 0.5F;
    const P u = reciprocal(half + 1);
    const P u_high = on_grid(u);
    const P u_low = fma(-u_high, half, P(1) - u_high) * u;
    const P t_high = fma(u_high, 2, -1);
    const P t = fma(u_low, 2, t_high);

    // The terms on the grid add up exactly, and the others are small.
    const P size_high = on_grid(size);
    const P high = fma(-size_high, size_high, fma(t_high, C::erfc_log_1_high, C::erfc_log_0_high));
    const P linear_low =
        fma(u_low, 2 * C::erfc_log_1_high, fma(t, C::erfc_log_1_low, C::erfc_log_0_low));
    const P low = fma(size_high - size, size_high + size, linear_low);
    const P square = t * t;
    // The tail is small and flat, so it need not wait for the last bit of t.
    const P tail = erfc_tail(fma(u, 2, -1));
    const Extended<P> power{high, fma(square, tail, low)};
    const SteppedExp<P> e(power, rounded_sum(power));
    const P product =
        fma(e.step.high, u_high, fma(e.step.high, fma(u, e.growth, u_low), e.step.low * u));
    const P positive = e.k.scale(product);
    return select(x.bits() < 0, P(2) - positive, positive);
  }

 private:
  /// Rounds to a multiple of 2^-8 or 2^-20, so that a product of two has room in a significand.
  template <class P>
  static LOCKSTEP_INLINE P on_grid(P x) {
    constexpr float shift = is_single<P> ? 0x1.8p15F : 0x1.8p32F;
    return (x + shift) - shift;
  }
};

}  // namespace lockstep::detail
