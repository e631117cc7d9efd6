// Quotients and square roots to nearly twice the precision.
#pragma once

#include <lockstep/core/extended.hpp>
#include <lockstep/core/stepwise_sqrt.hpp>

namespace lockstep::detail {

/// 1 / (Factor x), exact at powers of two and within 1/8 between them, since the bits are nearly
/// the logarithm. That is enough to place a low part. x is well inside the normal range, or +0.
template <int Factor = 1, class P>
LOCKSTEP_INLINE P rough_reciprocal(P x) {
  using T = typename P::value_type;
  return P::from_bits(Format<T>::one + bit_cast<Word<T>>(T{1} / Factor) - x.bits());
}

/// The low part of a / b, times b, given the high part.
template <class P>
LOCKSTEP_INLINE P division_remainder(Extended<P> a, Extended<P> b, P high) {
  return fma(-high, b.low, fma(-high, b.high, a.high) + a.low);
}

/// b is normalized.
template <class P>
LOCKSTEP_INLINE Extended<P> operator/(Extended<P> a, Extended<P> b) {
  const P inverse = reciprocal(b.high);
  const P high = a.high * inverse;
  return {high, division_remainder(a, b, high) * inverse};
}

/// The square root, to 1/8 of its low part, given that of x.high.
template <class P>
LOCKSTEP_INLINE Extended<P> rough_sqrt(Extended<P> x, P root) {
  return {root, (fma(-root, root, x.high) + x.low) * rough_reciprocal<2>(root)};
}

template <class P>
LOCKSTEP_INLINE Extended<P> rough_sqrt(Extended<P> x) {
  return rough_sqrt(x, sqrt(x.high));
}

/// The same, if x `has_normal_remainder`. In float the divider keeps up with the other work.
template <class P>
LOCKSTEP_INLINE Extended<P> rough_moderate_sqrt(Extended<P> x) {
  return rough_sqrt(x, sizeof(typename P::value_type) == 4 ? sqrt(x.high) : stepwise_sqrt(x.high));
}

}  // namespace lockstep::detail
