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
LOCKSTEP_INLINE Extended<P> normalized(Extended<P> x) {
  return exact_ordered_sum(x.high, x.low);
}

template <class P>
LOCKSTEP_INLINE P rounded_sum(Extended<P> x) {
  return x.high + x.low;
}

template <class P>
LOCKSTEP_INLINE Extended<P> select(typename P::Condition condition, Extended<P> a, Extended<P> b) {
  return {select(condition, a.high, b.high), select(condition, a.low, b.low)};
}

template <class P>
struct Order {
  typename P::Condition less;
  typename P::Condition less_or_equal;
};

/// Compares x n with c.high + c.low exactly, for doubles. n is an integer below 2^31, and c.high is
/// a multiple of c.low's last place.
template <class P>
LOCKSTEP_INLINE Order<P> compare_product(P x, P n, Extended<P> c) {
#ifdef __CUDA_ARCH__
  return {P(__fma_rd(x[0], n[0], -c.high[0])) < c.low,
          P(__fma_ru(x[0], n[0], -c.high[0])) <= c.low};
#else
  // Once c is normalized, the difference is exact whenever it is close to the low part.
  c = normalized(c);
  const P difference = fma(x, n, -c.high);
  return {difference < c.low, difference <= c.low};
#endif
}

}  // namespace lockstep::detail
