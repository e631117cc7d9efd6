// x = inverse b, and one step of refinement, which makes the residual as small as LU's would be.
// The inverse is there anyway, since it gives the exact condition number.
#pragma once

#include <lockstep/core/number.hpp>

namespace lockstep::detail {

/// `rows.multiply(m, v, f)` calls f(i, the sum of m(i, j) v[j] for ascending j) for each row, and
/// makes what f wrote visible to all who share the work. `b` is overwritten.
LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
template <class Rows, class A, class Inverse, class X>
LOCKSTEP_INLINE void refined_solve(const Rows& rows, const A& a, const Inverse& inverse, X* b,
                                   X* x) {
  rows.multiply(inverse, b, [=](int i, X sum) LOCKSTEP_INLINE_LAMBDA { x[i] = sum; });
  rows.multiply(a, x, [=](int i, X sum) LOCKSTEP_INLINE_LAMBDA { b[i] = b[i] - sum; });
  rows.multiply(inverse, b, [=](int i, X sum) LOCKSTEP_INLINE_LAMBDA { x[i] = x[i] + sum; });
}

}  // namespace lockstep::detail
