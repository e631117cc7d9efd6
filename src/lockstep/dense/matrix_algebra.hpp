// Arithmetic on small matrices of float, double or Kokkos::complex, on the host or in any kernel.
// It is rounded alike on every backend.
#pragma once

#include <lockstep/core/number.hpp>
#include <lockstep/dense/matrix.hpp>

namespace lockstep {
namespace detail {

/// The matrix with entry(i, j) at each place.
template <int Rows, int Columns, class Entry>
LOCKSTEP_INLINE auto tabulate(const Entry& entry) {
  Matrix<decltype(entry(0, 0)), Rows, Columns> result;
  repeat<Rows>([&](int i) LOCKSTEP_INLINE_LAMBDA {
    LOCKSTEP_UNROLL
    for (int j = 0; j < Columns; ++j) result(i, j) = entry(i, j);
  });
  return result;
}

template <class T, int R, int C>
LOCKSTEP_INLINE Matrix<Number<T>, R, C> to_numbers(const Matrix<T, R, C>& m) {
  static_assert(
      is_real_or_complex<T>,
      "lockstep::Matrix: this needs entries of float, double or Kokkos::complex of either");
  return tabulate<R, C>([&](int i, int j) { return to_number(m(i, j)); });
}

template <class X, int R, int C>
LOCKSTEP_INLINE auto to_scalars(const Matrix<X, R, C>& m) {
  return tabulate<R, C>([&](int i, int j) { return to_scalar(m(i, j)); });
}

}  // namespace detail

template <class T, int N>
LOCKSTEP_INLINE Matrix<T, N> identity() {
  return detail::tabulate<N, N>([](int i, int j) { return T(i == j ? 1 : 0); });
}

/// The block of a rank-2 View that begins at (row, column). It must lie within the View.
template <int Rows, int Columns = Rows, class View>
LOCKSTEP_INLINE Matrix<typename View::non_const_value_type, Rows, Columns> load(
    const View& view, std::size_t row = 0, std::size_t column = 0) {
  static_assert(static_cast<int>(View::rank) == 2, "lockstep::load: the View must have rank 2");
  return detail::tabulate<Rows, Columns>([&](int i, int j) { return view(row + i, column + j); });
}

template <class T, int R, int C, class View>
LOCKSTEP_INLINE void store(const Matrix<T, R, C>& m, const View& view, std::size_t row = 0,
                           std::size_t column = 0) {
  static_assert(static_cast<int>(View::rank) == 2, "lockstep::store: the View must have rank 2");
  detail::repeat<R>([&](int i) LOCKSTEP_INLINE_LAMBDA {
    LOCKSTEP_UNROLL
    for (int j = 0; j < C; ++j) view(row + i, column + j) = m(i, j);
  });
}

template <class T, int R, int C>
LOCKSTEP_INLINE Matrix<T, C, R> transpose(const Matrix<T, R, C>& m) {
  return detail::tabulate<C, R>([&](int i, int j) { return m(j, i); });
}

/// The conjugate transpose.
template <class T, int R, int C>
LOCKSTEP_INLINE Matrix<T, C, R> adjoint(const Matrix<T, R, C>& m) {
  using namespace detail;
  return tabulate<C, R>([&](int i, int j) { return to_scalar(conjugate(to_number(m(j, i)))); });
}

template <class T, int R, int C>
LOCKSTEP_INLINE Matrix<T, R, C> operator+(const Matrix<T, R, C>& a, const Matrix<T, R, C>& b) {
  using namespace detail;
  return tabulate<R, C>(
      [&](int i, int j) { return to_scalar(to_number(a(i, j)) + to_number(b(i, j))); });
}

template <class T, int R, int C>
LOCKSTEP_INLINE Matrix<T, R, C> operator-(const Matrix<T, R, C>& m) {
  using namespace detail;
  return tabulate<R, C>([&](int i, int j) { return to_scalar(-to_number(m(i, j))); });
}

template <class T, int R, int C>
LOCKSTEP_INLINE Matrix<T, R, C> operator-(const Matrix<T, R, C>& a, const Matrix<T, R, C>& b) {
  return a + -b;
}

template <class T, int R, int C>
LOCKSTEP_INLINE Matrix<T, R, C> operator*(const Matrix<T, R, C>& m,
                                          typename Matrix<T, R, C>::value_type factor) {
  using namespace detail;
  return tabulate<R, C>(
      [&](int i, int j) { return to_scalar(to_number(m(i, j)) * to_number(factor)); });
}

template <class T, int R, int C>
LOCKSTEP_INLINE Matrix<T, R, C> operator*(typename Matrix<T, R, C>::value_type factor,
                                          const Matrix<T, R, C>& m) {
  return m * factor;
}

/// Each entry is summed in ascending order, with fused multiply-adds.
template <class T, int R, int Inner, int C>
LOCKSTEP_INLINE Matrix<T, R, C> operator*(const Matrix<T, R, Inner>& a,
                                          const Matrix<T, Inner, C>& b) {
  using namespace detail;
  return tabulate<R, C>([&](int i, int j) LOCKSTEP_INLINE_LAMBDA {
    auto sum = to_number(a(i, 0)) * to_number(b(0, j));
    LOCKSTEP_UNROLL
    for (int k = 1; k < Inner; ++k) sum = fma(to_number(a(i, k)), to_number(b(k, j)), sum);
    return to_scalar(sum);
  });
}

template <class T, int R, int C>
LOCKSTEP_INLINE Matrix<T, R, C>& operator+=(Matrix<T, R, C>& a, const Matrix<T, R, C>& b) {
  return a = a + b;
}

template <class T, int R, int C>
LOCKSTEP_INLINE Matrix<T, R, C>& operator-=(Matrix<T, R, C>& a, const Matrix<T, R, C>& b) {
  return a = a - b;
}

}  // namespace lockstep
