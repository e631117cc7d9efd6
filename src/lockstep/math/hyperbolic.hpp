// With |x| = k ln 2 + r, sinh and cosh are (2^k e^r -+ 2^-k e^-r) / 2, which needs no division.
#pragma once

#include <lockstep/math/exp.hpp>
#include <lockstep/math/extended_quotients.hpp>

namespace lockstep::detail {

template <bool IsSinh>
struct Hyperbolic {
  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x) {
    const ExpArgument<P> argument(abs(x));
    const P r = argument.r.high;
    const P square = padded_square(r);
    const P cosh_rest = fma(r, fma(r, 0.5F, argument.r.low), (square * square) * cosh_tail(square));
    const P sinh_rest = fma(r * square, sinh_tail(square), argument.r.low);

    // The factors of cosh r and sinh r.
    const P up = power_of_two<P>(argument.exponent - 1);
    const P down = power_of_two<P>(-1 - argument.exponent);
    const Extended<P> even = exact_ordered_sum(up, IsSinh ? -down : down);
    const Extended<P> odd = exact_ordered_sum(up, IsSinh ? down : -down);
    const P head = fma(odd.high, r, even.high);
    const P head_error = fma(odd.high, r, even.high - head) + fma(odd.low, r, even.low);
    const P result = head + fma(even.high, cosh_rest, fma(odd.high, sinh_rest, head_error));
    return valid_if(is_within(x, exp_normal_limit<typename P::value_type> - 1),
                    IsSinh ? flip_sign(result, sign_bit(x)) : result);
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x) {
    Unscaled<P> half =
        ExpArgument<P>(clamp_magnitude(abs(x), exp_saturation<typename P::value_type>)).unscaled();
    half.exponent = half.exponent - 1;
    const P large = unless_nan(x, IsSinh ? flip_sign(half.scale(), sign_bit(x)) : half.scale());
    const auto moderate = attempt(x);
    return select(moderate.valid, moderate.value, large);
  }
};

using Sinh = Hyperbolic<true>;
using Cosh = Hyperbolic<false>;

/// m / (m + 2), where m = e^(2 |x|) - 1.
struct Tanh {
  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    // Beyond this the result rounds to 1.
    const P size = select(is_within(x, 20), abs(x), P(20));
    const Extended<P> m = normalized(extended_expm1(size + size));
    Extended<P> divisor = exact_sum(m.high, P(2));
    divisor.low = divisor.low + m.low;
    return unless_nan(x, with_sign_of(x, rounded_sum(m / divisor)));
  }
};

}  // namespace lockstep::detail
