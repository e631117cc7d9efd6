// On CUDA: a group of lanes holds a matrix in registers, a few columns each. The pivot's column
// reaches the others through shared memory. Each step moves all rows up by one register, so the
// pivot's row is always the first and the steps need no unrolling.
#pragma once

#include <lockstep/dense/conclude.hpp>
#include <lockstep/dense/groups.hpp>

#ifdef KOKKOS_ENABLE_CUDA
namespace lockstep::detail {

/// The step between the sizes that have a kernel of their own.
template <class T>
constexpr int size_step(int n) {
  return n > 32 ? 16 : is_complex<T> ? 8 : 4;
}

/// For matrices of up to N rows. The rest are zeros.
template <class T, int N, class Group>
struct GroupElimination {
  using X = Number<T>;
  using P = Pack<Real<T>>;
  using Pivot = Pivoting<Real<T>>;
  static constexpr int columns = divide_up(N, Group::size);
  static constexpr int sure_rows = N - size_step<T>(N);
  static constexpr int unused = -1;
  static constexpr int absent = N;

  struct alignas(16) Shared {
    X pivot_column[N];
    X pivots[N];
    P row_scales[N];
    P column_scales[N];
    int pivot_columns[N];
  };

  int n;
  bool symmetric;
  Shared& shared;
  X entries[columns][N] = {};
  int step_of[columns] = {};
  ScalarVerdict<T> verdict = {};

  /// The whole warp must call it.
  LOCKSTEP_DEVICE_INLINE void run(MatrixRef<const T> a) {
    load(a);
    equilibrate();
    LOCKSTEP_NO_UNROLL
    for (int k = 0; k < n; ++k) step(k);
    divide_by_pivots();
  }

  LOCKSTEP_DEVICE_INLINE Record<T> record() const {
    return {shared.pivots, shared.row_scales, shared.column_scales, shared.pivot_columns};
  }

  /// After n steps, the last n registers hold the rows.
  LOCKSTEP_DEVICE_INLINE void write_inverse(MatrixRef<T> inverse) const {
    P row_scales[columns];
    T* tops[columns];
    each_column([&](int c) {
      const int j = step_of[c] == absent ? 0 : step_of[c];
      row_scales[c] = shared.row_scales[j];
      tops[c] = &inverse(0, j);
    });
    each_row([&](int i) {
      if (!has_row(N - 1 - i)) return;
      const int row = shared.pivot_columns[i - (N - n)];
      const P column_scale = shared.column_scales[row];
      each_column([&](int c) {
        if (step_of[c] != absent)
          tops[c][row * inverse.row_stride] =
              to_scalar(unscale(entries[c][i], row_scales[c], column_scale));
      });
    });
  }

 private:
  static LOCKSTEP_DEVICE_INLINE int column(int c) { return c * Group::size + Group::lane(); }

  template <class F>
  static LOCKSTEP_DEVICE_INLINE void each_column(const F& f) {
    LOCKSTEP_UNROLL
    for (int c = 0; c < columns; ++c) f(c);
  }

  template <class F>
  static LOCKSTEP_DEVICE_INLINE void each_row(const F& f) {
    LOCKSTEP_UNROLL
    for (int i = 0; i < N; ++i) f(i);
  }

  /// Most rows need no test.
  LOCKSTEP_DEVICE_INLINE bool has_row(int i) const { return i < sure_rows || i < n; }

  LOCKSTEP_DEVICE_INLINE void load(MatrixRef<const T> a) {
    const auto load_as = [&](bool from_triangle) {
      each_row([&](int i) {
        each_column([&](int c) {
          if (has_row(i) && column(c) < n)
            entries[c][i] = input_entry(a, from_triangle, i, column(c));
        });
      });
    };
    symmetric ? load_as(true) : load_as(false);
    each_column([&](int c) {
      step_of[c] = column(c) < n ? unused : absent;
      if (symmetric && column(c) < n) {
        shared.column_scales[column(c)] =
            symmetric_scale_for(input_entry(a, true, column(c), column(c)));
      }
    });
    Group::joint_barrier();
  }

  LOCKSTEP_DEVICE_INLINE void equilibrate() {
    P sums[columns] = {};
    each_row([&](int i) {
      if (!has_row(i)) return;
      Largest<P> largest;
      each_column([&](int c) { largest.include_exponent(entries[c][i]); });
      largest = Group::largest(largest);
      const P scale = symmetric ? shared.column_scales[i] : largest.scale();
      if (Group::lane() == 0) shared.row_scales[i] = scale;
      verdict.input.include(largest);
      verdict.row_scales.include_exponent(scale);
      each_column([&](int c) {
        entries[c][i] = entries[c][i] * scale;
        sums[c] = sums[c] + magnitude(entries[c][i]);
      });
    });
    each_column([&](int c) {
      if (column(c) >= n) return;
      if (!symmetric) shared.column_scales[column(c)] = scale_for(sums[c]);
      const P scale = shared.column_scales[column(c)];
      verdict.column_scales.include_exponent(scale);
      verdict.norm.include(sums[c] * scale);
      each_row([&](int i) { entries[c][i] = entries[c][i] * scale; });
    });
    verdict.norm = Group::largest(verdict.norm);
    verdict.column_scales = Group::largest(verdict.column_scales);
  }

  LOCKSTEP_DEVICE_INLINE void step(int k) {
    typename P::Bits best = Word<Real<T>>{leading_mask<Real<T>>};
    each_column([&](int c) {
      if (step_of[c] == unused)
        best = max_leading(best, Pivot::rank(entries[c][0]) |
                                     Pivot::tag(Group::is_block ? Block::lane() : column(c)));
    });
    const int chosen = Group::template best_column<Real<T>>(best);
    const int pivot_column = symmetric ? k : chosen;
    each_column([&](int c) {
      if (column(c) != pivot_column) return;
      step_of[c] = k;
      each_row([&](int i) { shared.pivot_column[i] = entries[c][i]; });
    });
    Group::joint_barrier();

    const X pivot = shared.pivot_column[0];
    if (Group::lane() == 0) {
      shared.pivots[k] = pivot;
      shared.pivot_columns[k] = pivot_column;
    }
    const X pivot_reciprocal = reciprocal(pivot);
    X multipliers[columns];
    each_column([&](int c) {
      multipliers[c] = column(c) == pivot_column ? from_parts<X>(0)
                                                 : multiplier(entries[c][0], pivot_reciprocal);
    });
    LOCKSTEP_UNROLL
    for (int i = 1; i < N; ++i) {
      const X in_pivot_column = shared.pivot_column[i];
      each_column([&](int c) {
        entries[c][i - 1] = eliminate(entries[c][i], multipliers[c], in_pivot_column);
      });
    }
    each_column([&](int c) {
      entries[c][N - 1] = column(c) == pivot_column ? from_parts<X>(1) : multipliers[c];
    });
    Group::joint_barrier();
  }

  LOCKSTEP_DEVICE_INLINE void divide_by_pivots() {
    each_column([&](int c) {
      if (step_of[c] == absent) return;
      const X pivot_reciprocal = reciprocal(shared.pivots[step_of[c]]);
      P sum = 0;
      each_row([&](int i) {
        entries[c][i] = entries[c][i] * pivot_reciprocal;
        sum = sum + magnitude(entries[c][i]);
      });
      verdict.inverse_norm.include(sum);
    });
    verdict.inverse_norm = Group::largest(verdict.inverse_norm);
  }
};

}  // namespace lockstep::detail
#endif
