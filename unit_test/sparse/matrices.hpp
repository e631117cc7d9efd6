// Test matrices, and their way to and from a backend.
#pragma once

#include <vector>

#include <lockstep/sparse.hpp>

#include "reference/sparse.hpp"
#include "support/buffer.hpp"
#include "support/random.hpp"

namespace test {

using reference::Sparse;

template <class Backend, class T = double, class Ordinal = int, class Offset = int>
using Crs = KokkosSparse::CrsMatrix<T, Ordinal, typename Backend::Device, void, Offset>;

template <class Backend, class T = double, class Ordinal = int, class Offset = int>
struct OnDevice {
  using Matrix = Crs<Backend, T, Ordinal, Offset>;

  struct Arrays {
    std::vector<Offset> row_map;
    std::vector<Ordinal> entries;
    std::vector<T> values;
  };

  Buffer<Offset, Backend> row_map;
  Buffer<Ordinal, Backend> entries;
  Buffer<T, Backend> values;
  Matrix crs;

  explicit OnDevice(const Sparse& a)
      : OnDevice(static_cast<int>(a.rows.size()), a.columns, compress(a)) {}

  OnDevice(int rows, int columns, const Arrays& a)
      : row_map(a.row_map),
        entries(a.entries),
        values(a.values),
        crs("test::matrix", rows, columns, static_cast<Offset>(values.size()),
            typename Matrix::values_type(values.data(), values.size()),
            typename Matrix::row_map_type(row_map.data(), row_map.size()),
            typename Matrix::index_type(entries.data(), entries.size())) {}

  static Arrays compress(const Sparse& a) {
    Arrays arrays{{0}, {}, {}};
    for (const auto& row : a.rows) {
      for (const auto& [column, value] : row) {
        arrays.entries.push_back(column);
        arrays.values.push_back(reference::scalar<T>(value));
      }
      arrays.row_map.push_back(static_cast<Offset>(arrays.entries.size()));
    }
    return arrays;
  }
};

template <class Backend, class Matrix>
Sparse download_matrix(const Matrix& a) {
  const auto row_map = download<Backend>(a.graph.row_map);
  const auto entries = download<Backend>(a.graph.entries);
  const auto values = download<Backend>(a.values);
  Sparse result{static_cast<int>(a.numCols()), {}};
  result.rows.resize(a.numRows());
  for (std::size_t i = 0; i < result.rows.size(); ++i) {
    for (auto p = row_map[i]; p < row_map[i + 1]; ++p)
      result.rows[i].emplace_back(entries[p], values[p]);
  }
  return result;
}

/// The 7-point stencil, with unsymmetric values.
inline Sparse grid(int nx, int ny, int nz) {
  Random random(8);
  Sparse a{nx * ny * nz, {}};
  for (int i = 0; i < a.columns; ++i) {
    auto& row = a.rows.emplace_back();
    const auto link = [&](bool exists, int step) {
      if (exists) row.emplace_back(i + step, random.uniform(-1.2, -0.5));
    };
    link(i >= nx * ny, -nx * ny);
    link(i / nx % ny > 0, -nx);
    link(i % nx > 0, -1);
    row.emplace_back(i, 7.5);
    link(i % nx < nx - 1, 1);
    link(i / nx % ny < ny - 1, nx);
    link(i + nx * ny < a.columns, nx * ny);
  }
  return a;
}

/// Unsymmetric and unsorted, with duplicates, ghost columns and a few long rows.
inline Sparse untidy(int size) {
  Random random(9);
  Sparse a{size + 20, {}};
  for (int i = 0; i < size; ++i) {
    auto& row = a.rows.emplace_back();
    for (int k = i % 997 == 5 ? 150 : random.integer(0, 6); k > 0; --k) {
      const int column = random.integer(0, 1) == 0 ? random.integer(0, size + 19)
                                                   : i + random.integer(-std::min(i, 4), 4);
      row.emplace_back(column, random.uniform(-1, 1));
    }
    row.emplace_back(i, 10);
  }
  return a;
}

/// Dense blocks of `unknowns` on a 9-point stencil, for long rows in wide levels.
inline Sparse block_grid(int nx, int ny, int unknowns) {
  Random random(14);
  Sparse a{nx * ny * unknowns, {}};
  for (int i = 0; i < a.columns; ++i) {
    auto& row = a.rows.emplace_back();
    for (int k = 0; k < 9 * unknowns; ++k) {
      const int x = i / unknowns % nx + k / unknowns % 3 - 1;
      const int y = i / unknowns / nx + k / unknowns / 3 - 1;
      const int j = (y * nx + x) * unknowns + k % unknowns;
      if (x >= 0 && x < nx && y >= 0 && y < ny)
        row.emplace_back(j, j == i ? 9 * unknowns : random.uniform(-1, 0));
    }
  }
  return a;
}

/// A diagonal with one dense row and column.
inline Sparse arrow(int size, int dense) {
  Random random(15);
  Sparse a{size, {}};
  a.rows.resize(size);
  for (int i = 0; i < size; ++i) {
    a.rows[dense].emplace_back(i, i == dense ? size : random.uniform(-1, 1));
    if (i != dense) a.rows[i] = {{dense, random.uniform(-1, 1)}, {i, 3}};
  }
  return a;
}

/// The 3 x 3 matrix with 4 on the diagonal and -1 beside it.
inline Sparse tridiagonal() {
  return {3, {{{0, 4}, {1, -1}}, {{0, -1}, {1, 4}, {2, -1}}, {{1, -1}, {2, 4}}}};
}

}  // namespace test
