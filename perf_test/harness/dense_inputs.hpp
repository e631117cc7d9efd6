// The dense benchmark's batches, and the checks of results on them.
#pragma once

#include <limits>

#include "harness/data.hpp"
#include "harness/harness.hpp"
#include "reference/dense.hpp"

namespace bench {

/// What a peer knows T as.
template <class T>
using Plain =
    std::conditional_t<std::is_floating_point_v<T>, T, std::complex<lockstep::detail::Real<T>>>;

/// A batch repeats this many matrices.
constexpr int distinct_matrices = 1009;

template <class T>
struct Interleave {
  const T* distinct;
  T* to;
  Index batch;
  int rows;
  int columns;

  KOKKOS_FUNCTION void operator()(Index i) const {
    const Index entry = i / batch;
    to[i] =
        distinct[(i % batch % distinct_matrices * rows + entry % rows) * columns + entry / rows];
  }
};

template <class Exec, class T>
struct Batch {
  Index size;
  int rows;
  int columns;
  bool interleaved;
  Array<T, Exec> values;

  Batch(const std::vector<T>& distinct, Index batch, int row_count, bool batch_fastest)
      : size(batch),
        rows(row_count),
        columns(static_cast<int>(distinct.size()) / distinct_matrices / rows),
        interleaved(batch_fastest),
        values(tile<Exec>(distinct, batch * rows * columns)) {
    if (!interleaved) return;
    const auto source = upload<Exec>(distinct);
    lockstep::detail::for_each_index(
        Exec(), "bench::interleave", values.size(),
        Interleave<T>{source.data(), values.data(), batch, rows, columns});
    Kokkos::fence();
  }

  template <class Layout>
  auto matrices() const {
    return Kokkos::View<T***, Layout, Exec>(values.data(), size, rows, columns);
  }

  template <class Layout>
  auto vectors() const {
    return Kokkos::View<T**, Layout, Exec>(values.data(), size, rows);
  }

  reference::Dense operator[](Index b) const {
    const int count = rows * columns;
    const auto gathered = lockstep::detail::allocate<T>(Exec(), "bench::matrix", count);
    lockstep::detail::for_each_index(
        Exec(), "bench::gather", count,
        Gather{values.data() + (interleaved ? b : b * count), gathered.data(),
               interleaved ? size : columns, interleaved ? size * rows : 1, columns});
    reference::Dense result{rows, columns, {}};
    for (const Kokkos::complex<double> entry : download<Exec>(gathered.data(), count))
      result.values.emplace_back(entry.real(), entry.imag());
    return result;
  }

  struct Gather {
    const T* from;
    T* to;
    Index row_stride;
    Index column_stride;
    int columns;
    KOKKOS_FUNCTION void operator()(Index e) const {
      to[e] = from[e / columns * row_stride + e % columns * column_stride];
    }
  };
};

enum class Operation : std::uint8_t { invert, invert_spd, solve, determinant, eigh };

inline bool is_inverse(Operation operation) {
  return operation == Operation::invert || operation == Operation::invert_spd;
}

inline int vector_size(Operation operation, int n) {
  return operation == Operation::determinant ? 1 : n;
}

/// Except for `eigh`, with enough on the diagonal for the peers that do not pivot.
template <class T>
std::vector<T> random_matrices(int n, Operation operation) {
  const bool symmetric = operation == Operation::eigh || operation == Operation::invert_spd;
  std::vector<T> values = uniform<T>(distinct_matrices * n * n, -1, 1);
  for (int row = 0; row < distinct_matrices * n; ++row) {
    const int i = row % n;
    if (operation != Operation::eigh) values[row * n + i] += static_cast<T>(2 + n / 2.0);
    for (int j = 0; symmetric && j < i; ++j) values[row * n + j] = values[(row - i + j) * n + i];
  }
  return values;
}

template <class Exec, class T>
struct DenseData {
  Batch<Exec, T> a;
  Batch<Exec, T> matrices;
  Batch<Exec, T> right_sides;
  Batch<Exec, T> vectors;

  DenseData(Operation operation, int n, Index batch, bool interleaved)
      : a(random_matrices<T>(n, operation), batch, n, interleaved),
        matrices(std::vector<T>(distinct_matrices * n * n),
                 operation == Operation::solve || operation == Operation::determinant ? 1 : batch,
                 n, interleaved),
        right_sides(uniform<T>(distinct_matrices * n, -1, 1),
                    operation == Operation::solve ? batch : 1, n, interleaved),
        vectors(std::vector<T>(distinct_matrices * vector_size(operation, n)),
                is_inverse(operation) ? 1 : batch, vector_size(operation, n), interleaved) {}

  DenseProblem<Plain<T>> pointers() const {
    const auto plain = [](const Batch<Exec, T>& batch) {
      return reinterpret_cast<Plain<T>*>(batch.values.data());
    };
    return {a.rows,        a.size, a.interleaved, plain(a), plain(matrices), plain(right_sides),
            plain(vectors)};
  }

  void check(Operation operation, bool vectors_are_rows) const {
    const int n = a.rows;
    for (const Index b : {Index{0}, a.size - 1}) {
      reference::Dense residual{n, n};
      if (is_inverse(operation)) residual = a[b] * matrices[b] - reference::identity(n);
      if (operation == Operation::solve) residual = a[b] * vectors[b] - right_sides[b];
      if (operation == Operation::determinant)
        residual(0, 0) = vectors[b](0, 0) / determinant(a[b]) - 1.0L;
      if (operation == Operation::eigh) {
        const reference::Dense v = vectors_are_rows ? adjoint(matrices[b]) : matrices[b];
        residual = v * diagonal(vectors[b]) * adjoint(v) - a[b];
      }
      require(norm(residual) < 20 * n * std::numeric_limits<lockstep::detail::Real<T>>::epsilon(),
              "wrong result");
    }
  }
};

}  // namespace bench
