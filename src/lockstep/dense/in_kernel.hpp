// Dense functions for the host or the inside of any kernel. They neither allocate nor assert, and
// give the same bits as the batched ones.
#pragma once

#include <lockstep/dense/determinant.hpp>
#include <lockstep/dense/jacobi.hpp>
#include <lockstep/dense/matrix_algebra.hpp>
#include <lockstep/dense/single_host.hpp>
#include <lockstep/dense/team_inverse.hpp>

namespace lockstep {

/// The largest matrix that the functions here take, `eigh` aside.
constexpr int max_in_kernel_size = 32;

namespace detail {

/// Whether a single matrix goes along its rows, and not in one lane.
template <Form F, class T, int N>
LOCKSTEP_INLINE constexpr bool goes_along_rows() {
  static_assert(N <= max_in_kernel_size,
                "lockstep::Matrix: this needs a matrix of at most 32 x 32; the batched functions "
                "take any size");
#ifdef LOCKSTEP_DEVICE_PASS
  return false;
#else
  return is_real_or_complex<T> && N >= min_size_along_rows<F, T> && N <= max_in_kernel_size;
#endif
}

template <Form F, class T, int N>
LOCKSTEP_INLINE Status invert_one(Matrix<T, N>& m, Real<T>* reciprocal_condition) {
  if constexpr (goes_along_rows<F, T, N>()) {
    return report(invert_along_rows<F>(m), reciprocal_condition);
  } else {
    auto numbers = to_numbers(m);
    const auto outcome = invert_small<F>(numbers);
    m = to_scalars(numbers);
    return report(outcome, reciprocal_condition);
  }
}

}  // namespace detail

/// Replaces m by its inverse.
template <class T, int N>
LOCKSTEP_INLINE Status invert(Matrix<T, N>& m, detail::Real<T>* reciprocal_condition = nullptr) {
  return detail::invert_one<detail::Form::general>(m, reciprocal_condition);
}

/// The same for a symmetric or Hermitian positive definite matrix, given by its lower triangle.
template <class T, int N>
LOCKSTEP_INLINE Status invert_spd(Matrix<T, N>& m,
                                  detail::Real<T>* reciprocal_condition = nullptr) {
  return detail::invert_one<detail::Form::positive_definite>(m, reciprocal_condition);
}

/// Solves a x = b. x may be b itself.
template <class T, int N, int Columns>
LOCKSTEP_INLINE Status solve(const Matrix<T, N>& a, const Matrix<T, N, Columns>& b,
                             Matrix<T, N, Columns>& x,
                             detail::Real<T>* reciprocal_condition = nullptr) {
  using namespace detail;
  SmallSolver<Number<T>, N> solver;
  solver.a = to_numbers(a);
  if constexpr (goes_along_rows<Form::general, T, N>()) {
    auto inverse = a;
    solver.outcome = invert_along_rows<Form::general>(inverse);
    solver.inverse = to_numbers(inverse);
  } else {
    solver.factor();
  }
  auto numbers = to_numbers(b);
  repeat<Columns>([&](int j) LOCKSTEP_INLINE_LAMBDA {
    const auto column =
        solver.solve(tabulate<N, 1>([&](int i, int /*only*/) { return numbers(i, j); }));
    repeat<N>([&](int i) LOCKSTEP_INLINE_LAMBDA { numbers(i, j) = column(i, 0); });
  });
  blank_unless(solver.is_ok(), numbers);
  x = to_scalars(numbers);
  return report(solver.outcome, reciprocal_condition);
}

template <class T, int N>
LOCKSTEP_INLINE T determinant(const Matrix<T, N>& m) {
  using namespace detail;
  if constexpr (goes_along_rows<Form::general, T, N>()) {
    return determinant_along_rows(m);
  } else {
    auto numbers = to_numbers(m);
    return to_scalar(determinant_small(numbers));
  }
}

/// Ascending eigenvalues of a real symmetric matrix, given by its lower triangle. Column k of
/// `vectors` belongs to value k, and its first component of the largest magnitude is positive.
template <class T, int N>
LOCKSTEP_INLINE Status eigh(const Matrix<T, N>& m, Matrix<T, N, 1>& values, Matrix<T, N>& vectors) {
  using namespace detail;
  static_assert(is_real<T> && N <= max_eigh_size,
                "lockstep::eigh: m must hold float or double, and be at most 8 x 8");
  auto numbers = to_numbers(m);
  Matrix<Pack<T>, N, 1> found;
  Jacobi<Pack<T>, N> jacobi;
  const auto status = jacobi.run(numbers, found, numbers);
  values = to_scalars(found);
  vectors = to_scalars(numbers);
  return static_cast<Status>(status[0]);
}

/// Inverts the leading N x N block of a rank-2 View in place, in scratch or global memory. All
/// threads and vector lanes of the team must call it, and all get the status. It begins and ends
/// with a team barrier, and needs no scratch memory of its own.
template <int N, class Member, class View>
KOKKOS_INLINE_FUNCTION Status
team_invert(const Member& member, const View& m,
            detail::Real<typename View::value_type>* reciprocal_condition = nullptr) {
  using namespace detail;
  using T = typename View::value_type;
  static_assert(is_real_or_complex<T> && rank_of<View> == 2 && N >= 1 && N <= max_in_kernel_size,
                "lockstep::team_invert: m must be a rank-2 View of non-const float, double or "
                "Kokkos::complex, and N from 1 to 32");
  const MatrixRef<T> matrix{m.data(), static_cast<Index>(m.stride(0)),
                            static_cast<Index>(m.stride(1))};
  member.team_barrier();
  Real<T> found = 0;
  const Status status = invert_in_team<N>(member, matrix, found);
  if (reciprocal_condition != nullptr) *reciprocal_condition = found;
  return status;
}

}  // namespace lockstep
