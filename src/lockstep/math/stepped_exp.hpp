// e^x = 2^k 2^(j / 16) e^r with |r| <= ln 2 / 32, for an x that is held to twice the precision.
#pragma once

#include <lockstep/math/exp.hpp>
#include <lockstep/math/tables.hpp>

namespace lockstep::detail {

/// 2^k step (1 + growth).
template <class P>
struct SteppedExp {
  Exponent<P> k;
  Extended<P> step;
  P growth;

  /// x need not be normalized. `estimate` is x to within 2^-13.
  LOCKSTEP_INLINE SteppedExp(Extended<P> x, P estimate) {
    using T = typename P::value_type;
    using C = Constants<T>;
    const P shifted = fma(estimate, C::log2_e, integer_shift<T> / 16);
    k = {shifted - integer_shift<T> / 16, shifted.bits() >> 4};
    step = power_of_sixteenth<P>(shifted.bits());
    const P r = fma(k.real, -C::ln2_high, x.high) + fma(k.real, -C::ln2_low, x.low);
    growth = fma(r * r, exp_step_tail(r), r);
  }

  LOCKSTEP_INLINE P value_within_range() const {
    return k.scale_within_range(rounded_sum(significand()));
  }

  /// Rounded once, to a subnormal number too.
  LOCKSTEP_INLINE P value() const {
    using F = Format<typename P::value_type>;
    const P usual = k.scale(rounded_sum(significand()));
    // Beside the smallest normal number, the last place is that of the subnormal ones.
    const P smallest = k.inverse_power(1 - F::bias);
    const Extended<P> sum = exact_ordered_sum(smallest, step.high);
    const P subnormal = k.scale((sum.high + (sum.low + significand().low)) - smallest);
    return select(usual.bits() < F::min_normal, subnormal, usual);
  }

 private:
  LOCKSTEP_INLINE Extended<P> significand() const {
    return {step.high, fma(step.high, growth, step.low)};
  }
};

}  // namespace lockstep::detail
