// Dense linear algebra in complex long double, by the textbook.
#pragma once

#include <complex>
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

Dense identity(int n);
Dense diagonal(const Dense& column);
Dense adjoint(const Dense& a);
Dense operator*(const Dense& a, const Dense& b);
Dense operator-(Dense a, const Dense& b);

/// The 1-norm, or NaN if an entry is one.
long double norm(const Dense& a);

Dense solve(Dense a, Dense b);
Dense inverse(const Dense& a);
Wide determinant(Dense a);

}  // namespace reference
