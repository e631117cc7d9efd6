// Numbers held as the sum of two, for twice the precision.
#pragma once

#include <lockstep/core/pack_math.hpp>

namespace lockstep::detail {

template <class P>
struct Extended {
  P high;
  P low;
};

/// a + b without error, if a is zero or a multiple of b's last place, as it is when |a| >= |b|.
template <class P>
LOCKSTEP_INLINE Extended<P> exact_ordered_sum(P a, P b) {
  const P high = a + b;
  return {high, b - (high - a)};
}

/// a + b without error.
template <class P>
LOCKSTEP_INLINE Extended<P> exact_sum(P a, P b) {
  const P high = a + b;
  const P share_of_b = high - a;
  return {high, (a - (high - share_of_b)) + (b - share_of_b)};
}

/// a b without error, unless that error underflows.
template <class P>
LOCKSTEP_INLINE Extended<P> exact_product(P a, P b) {
  const P high = a * b;
  return {high, fma(a, b, -high)};
}

template <class P>
LOCKSTEP_INLINE Extended<P> operator*(Extended<P> a, P b) {
  const Extended<P> product = exact_product(a.high, b);
  return {product.high, fma(a.low, b, product.low)};
}

template <class P>
LOCKSTEP_INLINE Extended<P> operator*(Extended<P> a, Extended<P> b) {
  const Extended<P> product = a * b.high;
  return {product.high, fma(a.high, b.low, product.low)};
}

/// a + b, where a is zero or the larger.
template <class P>
LOCKSTEP_INLINE Extended<P> ordered_sum(Extended<P> a, Extended<P> b) {
  const Extended<P> sum = exact_ordered_sum(a.high, b.high);
  return {sum.high, sum.low + (a.low + b.low)};
}

}  // namespace lockstep::detail
