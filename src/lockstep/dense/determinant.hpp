// The determinant of one small matrix in each lane.
//
// Real 2x2 and 3x3 matrices are expanded along row 0. Each minor is within two roundings whatever
// cancels, so the result is exact for a matrix whose row 0 is off by five roundings an entry, which
// elimination cannot promise. Elimination takes the lanes that may have left the range.
#pragma once

#include <lockstep/dense/lane_elimination.hpp>

namespace lockstep::detail {

/// That of the last two rows and of columns j and k, by Kahan's method.
template <class P, int N>
LOCKSTEP_INLINE P bottom_minor(const Matrix<P, N>& m, int j, int k) {
  const P product = m(N - 2, k) * m(N - 1, j);
  return fma(m(N - 2, j), m(N - 1, k), -product) - fma(m(N - 2, k), m(N - 1, j), -product);
}

template <class X, int N>
LOCKSTEP_INLINE X determinant_small(Matrix<X, N>& m) {
  LaneElimination<Form::general, X, N> elimination;
  if constexpr (is_complex<X> || N < 2 || N > 3) {
    return elimination.determinant(m);
  } else {
    X value = bottom_minor(m, N - 2, N - 1);
    // What underflow can take from the value, over ε, and a margin.
    X doubt = X::from_bits(Format<typename X::value_type>::min_normal) * 16;
    if constexpr (N == 3) {
      value = fma(m(0, 2), bottom_minor(m, 0, 1),
                  fma(-m(0, 1), bottom_minor(m, 0, 2), m(0, 0) * value));
      doubt = doubt * (abs(m(0, 0)) + abs(m(0, 1)) + (abs(m(0, 2)) + 1));
    }
    const auto in_range = is_finite(value) & (magnitude_bits(value) > doubt.bits());
    if (LOCKSTEP_LIKELY(all(in_range))) return value;
    return select(in_range, value, elimination.determinant(m));
  }
}

}  // namespace lockstep::detail
