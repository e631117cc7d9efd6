// Inverse and solve for one small matrix in each lane, with their handling of failure.
#pragma once

#include <lockstep/dense/lane_elimination.hpp>
#include <lockstep/dense/refined_solve.hpp>

namespace lockstep::detail {

template <class X, int R, int C>
LOCKSTEP_INLINE typename X::Condition is_finite(const Matrix<X, R, C>& m) {
  auto finite = is_finite(m.values[0]);
  repeat<R, R * C>([&](int e) LOCKSTEP_INLINE_LAMBDA { finite = finite & is_finite(m.values[e]); });
  return finite;
}

template <class X, int R, int C>
LOCKSTEP_INLINE void blank_unless(typename X::Condition ok, Matrix<X, R, C>& m) {
  repeat<R, R * C>([&](int e) LOCKSTEP_INLINE_LAMBDA {
    m.values[e] = select(ok, m.values[e], not_a_number<X>());
  });
}

template <class X, int N>
LOCKSTEP_INLINE void mirror_lower_triangle(Matrix<X, N>& m) {
  LOCKSTEP_UNROLL
  for (int i = 0; i < N; ++i) {
    LOCKSTEP_UNROLL
    for (int j = 0; j < N; ++j) {
      if (j >= i) m(i, j) = hermitian_entry(m(j, i), i, j);
    }
  }
}

template <Form F, class X, int N>
LOCKSTEP_INLINE DenseOutcome<Real<X>> invert_small_inline(Matrix<X, N>& m) {
  LaneElimination<F, X, N> elimination;
  if constexpr (F == Form::positive_definite) mirror_lower_triangle(m);
  elimination.invert(m);
  if constexpr (F == Form::positive_definite) mirror_lower_triangle(m);
  if (LOCKSTEP_LIKELY(all(elimination.verdict.is_surely_ok()))) return {elimination.verdict, 0};
  const auto status = elimination.verdict.status(is_finite(m));
  blank_unless(status == 0, m);
  return {elimination.verdict, status};
}

template <Form F, class X, int N>
__attribute__((noinline)) KOKKOS_FUNCTION DenseOutcome<Real<X>> invert_small_in_memory(
    Matrix<X, N>& m) {
  return invert_small_inline<F>(m);
}

/// A matrix that is too large for registers loses nothing by a call, and its users share the code.
template <Form F, class X, int N>
LOCKSTEP_INLINE DenseOutcome<Real<X>> invert_small(Matrix<X, N>& m) {
  if constexpr (N <= max_outer_unroll) {
    return invert_small_inline<F>(m);
  } else {
    return invert_small_in_memory<F>(m);
  }
}

template <int N>
struct LaneRows {
  template <class X, class F>
  LOCKSTEP_INLINE void multiply(const Matrix<X, N>& m, const X* v, const F& f) const {
    repeat<N>([&](int i) LOCKSTEP_INLINE_LAMBDA {
      X sum = from_parts<X>(0);
      LOCKSTEP_UNROLL
      for (int j = 0; j < N; ++j) sum = fma(m(i, j), v[j], sum);
      f(i, sum);
    });
  }
};

/// Solves for one right-hand side after another, and keeps the status of them all.
template <class X, int N>
struct SmallSolver {
  Matrix<X, N> a;
  Matrix<X, N> inverse;
  DenseOutcome<Real<X>> outcome;

  LOCKSTEP_INLINE void factor() {
    inverse = a;
    outcome = invert_small<Form::general>(inverse);
  }

  LOCKSTEP_INLINE Matrix<X, N, 1> solve(Matrix<X, N, 1> b) {
    Matrix<X, N, 1> x;
    refined_solve(LaneRows<N>{}, a, inverse, b.values, x.values);
    outcome.status =
        select(is_ok() & !is_finite(x), outcome.verdict.code(Status::not_finite), outcome.status);
    return x;
  }

  LOCKSTEP_INLINE typename X::Condition is_ok() const { return outcome.status == 0; }
};

}  // namespace lockstep::detail
