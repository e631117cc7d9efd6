// Quotients and square roots to nearly twice the precision.
#pragma once

#include <lockstep/core/extended.hpp>

namespace lockstep::detail {

/// 1 / x, exact at powers of two and within 1/8 between them, since the bits are nearly the
/// logarithm. That is enough to place a low part. x is positive and well inside the normal range.
template <class P>
LOCKSTEP_INLINE P rough_reciprocal(P x) {
  using F = Format<typename P::value_type>;
  return P::from_bits(2 * F::one - x.bits());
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

/// The square root, to 1/8 of its low part.
template <class P>
LOCKSTEP_INLINE Extended<P> rough_sqrt(Extended<P> x) {
  const P root = sqrt(x.high);
  return {root, (fma(-root, root, x.high) + x.low) * rough_reciprocal(root + root)};
}

}  // namespace lockstep::detail
