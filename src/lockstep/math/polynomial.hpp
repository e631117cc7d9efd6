#pragma once

#include <lockstep/core/pack_math.hpp>

namespace lockstep::detail {

template <class P>
constexpr bool is_single = sizeof(typename P::value_type) == 4;

/// x^2 for a polynomial, and never so small that its powers are subnormal, which a CPU is slow at.
template <class P>
LOCKSTEP_INLINE P padded_square(P x) {
  return fma(x, x, is_single<P> ? 0x1p-40F : 0x1p-100F);
}

/// c0 + c2 square + c4 square^2 + ...
template <class P, class T>
LOCKSTEP_INLINE P every_second_term(P /*square*/, T c0, T /*c1*/ = 0) {
  return c0;
}

template <class P, class T, class... More>
LOCKSTEP_INLINE P every_second_term(P square, T c0, T /*c1*/, T c2, More... more) {
  return fma(every_second_term(square, c2, more...), square, P(c0));
}

template <class P, class T>
LOCKSTEP_INLINE P polynomial(P x, T c0, T c1) {
  return fma(P(c1), x, P(c0));
}

/// c0 + c1 x + c2 x^2 + ... In a long one the odd and even terms after c0 form two chains, which
/// halves the latency; c0 is added last, which keeps the accuracy of Horner's rule.
template <class P, class T, class... More>
LOCKSTEP_INLINE P polynomial(P x, T c0, T c1, T c2, More... more) {
  if constexpr (sizeof...(More) <= 3) {
    return fma(polynomial(x, c1, c2, more...), x, P(c0));
  } else {
    const P square = x * x;
    const P odd = every_second_term(square, c1, c2, more...);
    const P even = every_second_term(square, c2, more...);
    return fma(fma(even, x, odd), x, P(c0));
  }
}

}  // namespace lockstep::detail
