// Sparse algorithms by their definitions, on rows as plain lists.
#pragma once

#include <type_traits>
#include <utility>
#include <vector>

namespace reference {

/// Rows may be unsorted and repeat a column.
struct Sparse {
  int columns = 0;
  std::vector<std::vector<std::pair<int, double>>> rows;
};

/// Vertices that share a net must differ. Each net is sorted and has no repeats.
struct Nets {
  int vertices = 0;
  std::vector<std::vector<int>> members;
};

Nets distance1_nets(const Sparse& a);
Nets distance2_nets(const Sparse& a);
Nets column_nets(const Sparse& a);
Nets row_nets(const Sparse& a);

std::vector<int> natural_order(int vertices);
std::vector<int> scattered_block_order(int vertices);
std::vector<int> largest_first_order(const Nets& nets);
std::vector<int> smallest_last_order(const Nets& nets);
std::vector<int> descending_color_order(const std::vector<int>& colors);

/// Each vertex in turn takes the lowest color that it may.
std::vector<int> greedy(const Nets& nets, const std::vector<int>& order);

/// How a matrix is given the scalar type T. A complex one gets an imaginary part too.
template <class T>
T scalar(double value) {
  if constexpr (std::is_arithmetic_v<T>) {
    return static_cast<T>(value);
  } else {
    using R = typename T::value_type;
    return {static_cast<R>(value), static_cast<R>(0.25 - value / 8)};
  }
}

/// Sorted rows: L below the diagonal, and U on and above it.
template <class T>
using Factors = std::vector<std::vector<std::pair<int, T>>>;

struct IluSettings {
  int level = 0;
  double shift = 0;
  double relative_shift = 0;
  double relaxation = 0;
  double min_pivot = 0;
};

/// The square part, with duplicates summed and every diagonal entry.
template <class T>
Factors<T> tidy(const Sparse& a);

template <class T>
Factors<T> ilu(const Sparse& a, IluSettings settings = {});

struct Solve {
  /// N, T or C, as in the BLAS.
  char mode = 'N';
  int jacobi_sweeps = 0;
};

/// With one triangle of `a`.
template <class T>
std::vector<T> substitute(const Factors<T>& a, bool lower, bool unit_diagonal, std::vector<T> b,
                          Solve how = {});

/// With L U.
template <class T>
std::vector<T> solve(const Factors<T>& factors, std::vector<T> b, Solve how = {});

}  // namespace reference
