// Exact remainders by long division, a few bits short of a significand at a time.
#pragma once

#include <lockstep/math/function.hpp>

namespace lockstep::detail {

/// For r, y >= 0 with a quotient that has room to spare in a significand.
template <class P>
LOCKSTEP_INLINE P reduce_once(P r, P y) {
  constexpr auto shift = integer_shift<typename P::value_type>;
  const P rest = fma(shift - (r / y + shift), y, r);
  return select(rest.bits() < 0, rest + y, rest);
}

template <class T>
constexpr int quotient_bits = Format<T>::fraction_bits - 3;

/// For a finite r >= 0 and a normal y > 0.
template <class P>
LOCKSTEP_INLINE P reduce_fully(P r, P y) {
  using T = typename P::value_type;
  using F = Format<T>;
  while (any(r.bits() >= y.bits())) {
    const auto lowered = (r.bits() & F::infinity) - quotient_bits<T> * F::min_normal;
    r = reduce_once(r, greatest(P::from_bits(lowered | (y.bits() & F::fraction_mask)), y));
  }
  return r;
}

struct Fmod {
  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x, P y) {
    using T = typename P::value_type;
    constexpr auto reach = static_cast<T>(Word<T>{1} << quotient_bits<T>);
    return valid_if((magnitude_bits(x) < magnitude_bits(y * reach)) & is_finite(y),
                    with_sign_of(x, reduce_once(abs(x), abs(y))));
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x, P y) {
    using F = Format<typename P::value_type>;
    const auto defined = is_finite(x) & !is_zero(y) & !is_nan(y);
    const auto divides = defined & is_finite(y);
    const auto subnormal = divides & (magnitude_bits(y) < F::min_normal);
    // A multiple of the divisor that is normal, so that its exponent can be set directly.
    const P normal = select(subnormal, abs(y) * (1 / F::epsilon), select(divides, abs(y), P(1)));
    P r = reduce_fully(select(divides, abs(x), P(0)), normal);
    if (LOCKSTEP_UNLIKELY(any(subnormal)))
      r = select(subnormal,
                 reduce_fully(select(subnormal, r * (1 / F::epsilon), r), normal) * F::epsilon, r);
    return select(divides, with_sign_of(x, r), select(defined, x, quiet_nan<P>()));
  }
};

/// The remainder of |x| / |2 y| keeps the parity of the quotient, which decides a tie.
struct Remainder {
  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x, P y) {
    const auto rest = Fmod::attempt(abs(x), y + y);
    return valid_if(rest.valid, fold(x, abs(y), rest.value));
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x, P y) {
    return fold(x, abs(y), Fmod::anywhere(abs(x), y + y));
  }

 private:
  template <class P>
  static LOCKSTEP_INLINE P fold(P x, P y, P r) {
    // At most one side of a comparison is negative, so the bits are in order.
    const auto past_half = r.bits() > (y - r).bits();
    r = select(past_half, r - y, r);
    r = select(past_half & (r.bits() >= (y - r).bits()), r - y, r);
    return flip_sign(r, sign_bit(x));
  }
};

}  // namespace lockstep::detail
