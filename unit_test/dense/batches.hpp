// Batches of test matrices, in every layout.
#pragma once

#include <limits>
#include <vector>

#include <lockstep/dense.hpp>

#include "reference/dense.hpp"
#include "support/backends.hpp"
#include "support/buffer.hpp"
#include "support/expect.hpp"
#include "support/random.hpp"

namespace test {

using lockstep::Status;

template <class T>
using RealOf = lockstep::detail::Real<T>;

template <class T>
constexpr long double epsilon = std::numeric_limits<RealOf<T>>::epsilon();

/// Matrices one after another, each by rows.
template <class T>
struct Matrices {
  int rows;
  int columns;
  std::vector<T> values;

  int size() const { return static_cast<int>(values.size()) / (rows * columns); }
  T& operator()(int b, int i, int j) { return values[(b * rows + i) * columns + j]; }

  reference::Dense operator[](int b) const {
    reference::Dense matrix{rows, columns};
    for (int e = 0; e < rows * columns; ++e) {
      const Kokkos::complex<RealOf<T>> value = values[b * rows * columns + e];
      matrix.values[e] = {value.real(), value.imag()};
    }
    return matrix;
  }
};

template <class T>
Matrices<T> random_matrices(int size, int rows, int columns, Random& random) {
  Matrices<T> batch{rows, columns, std::vector<T>(static_cast<std::size_t>(size) * rows * columns)};
  auto* parts = reinterpret_cast<RealOf<T>*>(batch.values.data());
  for (std::size_t i = 0; i < batch.values.size() * lockstep::detail::Parts<T>::count; ++i) {
    parts[i] = static_cast<RealOf<T>>(random.uniform(-1, 1));
  }
  return batch;
}

/// Entries from -2 to 2, so that pivots tie and many matrices are singular.
template <class T>
Matrices<T> small_integer_matrices(int size, int n, Random& random) {
  Matrices<T> batch{n, n, std::vector<T>(static_cast<std::size_t>(size) * n * n)};
  for (T& value : batch.values) value = T(static_cast<RealOf<T>>(random.integer(-2, 2)));
  return batch;
}

/// Hermitian, and diagonally dominant if `definite`.
template <class T>
Matrices<T> hermitian_matrices(int size, int n, bool definite, Random& random) {
  Matrices<T> a = random_matrices<T>(size, n, n, random);
  for (int b = 0; b < size; ++b) {
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < i; ++j) {
        a(b, j, i) = a(b, i, j);
        if constexpr (!std::is_floating_point_v<T>) a(b, j, i).imag(-a(b, i, j).imag());
      }
      a(b, i, i) = T(static_cast<RealOf<T>>(random.uniform(-1, 1) + (definite ? 1.5 * n : 0)));
    }
  }
  return a;
}

/// Spoils what a function that reads the lower triangle must not read.
template <class T>
Matrices<T> lower_triangles(Matrices<T> a) {
  for (int row = 0; row < a.size() * a.rows; ++row) {
    for (int j = row % a.rows + 1; j < a.rows; ++j)
      a.values[row * a.rows + j] = T(std::numeric_limits<RealOf<T>>::quiet_NaN());
  }
  return a;
}

template <class T>
void append(Matrices<T>& batch, const Matrices<T>& more) {
  batch.values.insert(batch.values.end(), more.values.begin(), more.values.end());
}

enum class Layout { right, left, every_second_padded, by_columns };
constexpr Layout all_layouts[] = {Layout::right, Layout::left, Layout::every_second_padded,
                                  Layout::by_columns};

/// Matrices on a backend. Downloading them checks that the padding between them is untouched.
template <class T, class Backend>
class Placed {
 public:
  Placed(const Matrices<T>& matrices, Layout layout)
      : shape_(matrices), strides_(strides_for(layout)), buffer_(spread()) {}

  auto view() const {
    return buffer_.template strided<T***>(strides_.first, shape_.size(), strides_.batch,
                                          shape_.rows, strides_.row, shape_.columns,
                                          strides_.column);
  }

  /// For matrices of one column.
  auto vectors() const {
    return buffer_.template strided<T**>(strides_.first, shape_.size(), strides_.batch, shape_.rows,
                                         strides_.row);
  }

  Matrices<T> download() const {
    std::vector<T> all = buffer_.download();
    Matrices<T> result = shape_;
    for (std::size_t e = 0; e < result.values.size(); ++e)
      result.values[e] = std::exchange(all[position(e)], padding());
    EXPECT_TRUE(are_same_bits(all, std::vector<T>(all.size(), padding()))) << "the padding changed";
    return result;
  }

 private:
  struct Strides {
    std::size_t first, batch, row, column;
  };

  static T padding() { return T(-777); }

  Strides strides_for(Layout layout) const {
    const std::size_t size = shape_.size();
    const std::size_t rows = shape_.rows;
    const std::size_t columns = shape_.columns;
    switch (layout) {
      case Layout::right: return {0, rows * columns, columns, 1};
      case Layout::left: return {0, 1, size, size * rows};
      case Layout::by_columns: return {0, rows * columns, 1, rows};
      default: return {1, 2 * rows * (columns + 1), columns + 1, 1};
    }
  }

  std::size_t position(std::size_t e) const {
    const std::size_t row = e / shape_.columns;
    return strides_.first + row / shape_.rows * strides_.batch + row % shape_.rows * strides_.row +
           e % shape_.columns * strides_.column;
  }

  std::vector<T> spread() const {
    const std::size_t count = shape_.values.size();
    std::vector<T> all(count == 0 ? 8 : position(count - 1) + 8, padding());
    for (std::size_t e = 0; e < count; ++e) all[position(e)] = shape_.values[e];
    return all;
  }

  Matrices<T> shape_;
  Strides strides_;
  Buffer<T, Backend> buffer_;
};

}  // namespace test
