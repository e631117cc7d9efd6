// With |x| = k ln 2 + r, sinh and cosh are (2^k e^r -+ 2^-k e^-r) / 2, which needs no division.
#pragma once

#include <lockstep/math/exp.hpp>
#include <lockstep/math/extended_quotients.hpp>

namespace lockstep::detail {

template <bool IsSinh>
struct Hyperbolic {
  static constexpr bool is_long_chain = true;

  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x) {
    const ExpArgument<P> argument(abs(x));
    const P r = argument.r.high;
    const P square = padded_square(r);
    const P cosh_rest = fma(r, fma(r, 0.5F, argument.r.low), (square * square) * cosh_tail(square));
    const P sinh_rest = fma(r * square, sinh_tail(square), argument.r.low);

    // The factors of cosh r and sinh r.
    const P up = argument.k.power(-1);
    const P down = argument.k.inverse_power(-1);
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
    const ExpArgument<P> argument(capped_abs(x, exp_saturation<typename P::value_type>));
    const P half =
        argument.k.scale(rounded_sum(argument.exponential(exp_tail(argument.r.high))) * 0.5F);
    const P large = IsSinh ? flip_sign(half, sign_bit(x)) : half;
    const auto moderate = attempt(x);
    return select(moderate.valid, moderate.value, large);
  }
};

using Sinh = Hyperbolic<true>;
using Cosh = Hyperbolic<false>;

/// With 2 |x| = k ln 2 + r and m = e^r - 1, it is (1 - 2^-k + m) / (1 + 2^-k + m).
struct Tanh {
  static constexpr bool is_long_chain = true;

  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    // Beyond this the result rounds to 1.
    const P size = capped_abs(x, 20);
    const ExpArgument<P> argument(size + size);
    const auto [r, r_low] = argument.r;
    const P square = r * r;
    const P tail = exp_fine_tail(r);
    const P m = fma(square, tail, r);
    const P m_low = fma(square, tail, r - m) + fma(r_low, m, r_low);

    // Where the first sum is rounded, the second makes the same error, which cancels.
    const P down = argument.k.inverse_power();
    const P plus = down + 1;
    const Extended<P> rise = exact_ordered_sum(fma(down, -2, plus), m);
    const Extended<P> run = exact_ordered_sum(plus, m);
    return with_sign_of(x, rounded_sum(Extended<P>{rise.high, rise.low + m_low} /
                                       Extended<P>{run.high, run.low + m_low}));
  }
};

}  // namespace lockstep::detail
