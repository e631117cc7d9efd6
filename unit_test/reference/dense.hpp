// Dense linear algebra in complex long double, by the textbook.
#pragma once

#include <algorithm>
#include <complex>
#include <utility>
#include <vector>

namespace reference {

using Wide = std::complex<long double>;

struct Dense {
  int rows;
  int columns;
  std::vector<Wide> values = std::vector<Wide>(static_cast<std::size_t>(rows) * columns);

  Wide& operator()(int i, int j) { return values[i * columns + j]; }
  Wide operator()(int i, int j) const { return values[i * columns + j]; }
};

inline Dense identity(int n) {
  Dense result{n, n};
  for (int i = 0; i < n; ++i) result(i, i) = 1;
  return result;
}

inline Dense operator*(const Dense& a, const Dense& b) {
  Dense result{a.rows, b.columns};
  for (int i = 0; i < a.rows; ++i) {
    for (int k = 0; k < a.columns; ++k) {
      for (int j = 0; j < b.columns; ++j) result(i, j) += a(i, k) * b(k, j);
    }
  }
  return result;
}

inline Dense operator-(Dense a, const Dense& b) {
  for (std::size_t e = 0; e < a.values.size(); ++e) a.values[e] -= b.values[e];
  return a;
}

/// The 1-norm, or NaN if an entry is one.
inline long double norm(const Dense& a) {
  long double largest = 0;
  for (int j = 0; j < a.columns; ++j) {
    long double sum = 0;
    for (int i = 0; i < a.rows; ++i) sum += std::sqrt(std::norm(a(i, j)));
    if (std::isnan(sum)) return sum;
    largest = std::max(largest, sum);
  }
  return largest;
}

/// Makes a upper triangular by row operations, applied to b too, and returns its determinant.
inline Wide triangulate(Dense& a, Dense& b) {
  Wide determinant = 1;
  for (int k = 0; k < a.rows; ++k) {
    int pivot = k;
    for (int i = k; i < a.rows; ++i)
      pivot = std::norm(a(i, k)) > std::norm(a(pivot, k)) ? i : pivot;
    for (int j = 0; j < a.columns; ++j) std::swap(a(k, j), a(pivot, j));
    for (int j = 0; j < b.columns; ++j) std::swap(b(k, j), b(pivot, j));
    determinant *= pivot == k ? a(k, k) : -a(k, k);
    for (int i = k + 1; i < a.rows; ++i) {
      const Wide factor = a(i, k) / a(k, k);
      for (int j = k; j < a.columns; ++j) a(i, j) -= factor * a(k, j);
      for (int j = 0; j < b.columns; ++j) b(i, j) -= factor * b(k, j);
    }
  }
  return determinant;
}

inline Dense solve(Dense a, Dense b) {
  triangulate(a, b);
  for (int j = 0; j < b.columns; ++j) {
    for (int i = a.rows - 1; i >= 0; --i) {
      for (int k = i + 1; k < a.rows; ++k) b(i, j) -= a(i, k) * b(k, j);
      b(i, j) /= a(i, i);
    }
  }
  return b;
}

inline Dense inverse(const Dense& a) { return solve(a, identity(a.rows)); }

}  // namespace reference
