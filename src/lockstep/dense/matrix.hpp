#pragma once

#include <lockstep/core/platform.hpp>

namespace lockstep {

/// A small matrix for use inside a kernel, stored by rows. Like an array, it is uninitialized
/// unless it is given braces: `Matrix<double, 2> zero{}, m{{1, 2, 3, 4}};`.
template <class T, int Rows, int Columns = Rows>
struct Matrix {
  static_assert(Rows > 0 && Columns > 0, "lockstep::Matrix: Rows and Columns must be positive");
  using value_type = T;
  static constexpr int rows = Rows;
  static constexpr int columns = Columns;

  T values[Rows * Columns];

  LOCKSTEP_INLINE constexpr T& operator()(int i, int j) { return values[i * Columns + j]; }
  LOCKSTEP_INLINE constexpr const T& operator()(int i, int j) const {
    return values[i * Columns + j];
  }
};

}  // namespace lockstep
