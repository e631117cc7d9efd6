#include "reference/dense.hpp"

#include <algorithm>
#include <utility>

namespace reference {

Dense identity(int n) {
  Dense result{n, n};
  for (int i = 0; i < n; ++i) result(i, i) = 1;
  return result;
}

Dense operator*(const Dense& a, const Dense& b) {
  Dense result{a.rows, b.columns};
  for (int i = 0; i < a.rows; ++i) {
    for (int k = 0; k < a.columns; ++k) {
      for (int j = 0; j < b.columns; ++j) result(i, j) += a(i, k) * b(k, j);
    }
  }
  return result;
}

Dense operator-(Dense a, const Dense& b) {
  for (std::size_t e = 0; e < a.values.size(); ++e) a.values[e] -= b.values[e];
  return a;
}

Dense adjoint(const Dense& a) {
  Dense result{a.columns, a.rows};
  for (int i = 0; i < a.rows; ++i) {
    for (int j = 0; j < a.columns; ++j) result(j, i) = std::conj(a(i, j));
  }
  return result;
}

Dense diagonal(const Dense& column) {
  Dense result{column.rows, column.rows};
  for (int i = 0; i < column.rows; ++i) result(i, i) = column(i, 0);
  return result;
}

long double norm(const Dense& a) {
  long double largest = 0;
  for (int j = 0; j < a.columns; ++j) {
    long double sum = 0;
    for (int i = 0; i < a.rows; ++i) sum += std::sqrt(std::norm(a(i, j)));
    if (std::isnan(sum)) return sum;
    largest = std::max(largest, sum);
  }
  return largest;
}

// Makes a upper triangular by row operations, applied to b too, and returns its determinant.
static Wide triangulate(Dense& a, Dense& b) {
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

Dense solve(Dense a, Dense b) {
  triangulate(a, b);
  for (int j = 0; j < b.columns; ++j) {
    for (int i = a.rows - 1; i >= 0; --i) {
      for (int k = i + 1; k < a.rows; ++k) b(i, j) -= a(i, k) * b(k, j);
      b(i, j) /= a(i, i);
    }
  }
  return b;
}

Wide determinant(Dense a) {
  Dense none{a.rows, 0};
  return triangulate(a, none);
}

Dense inverse(const Dense& a) { return solve(a, identity(a.rows)); }

}  // namespace reference
