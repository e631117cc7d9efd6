// What follows the elimination in the schedules that give a matrix to several lanes or threads.
//
// A `team` has each(count, f), which shares out the calls f(i) and then waits for all, and
// once(f). Its rows_at_once says how many rows of a product one call should sum.
#pragma once

#include <lockstep/dense/job.hpp>
#include <lockstep/dense/pivot_product.hpp>
#include <lockstep/dense/refined_solve.hpp>

namespace lockstep::detail {

/// Arrays of n that the elimination fills.
template <class T>
struct Record {
  Number<T>* pivots;
  Pack<Real<T>>* row_scales;
  Pack<Real<T>>* column_scales;
  int* pivot_columns;
};

/// Two arrays of n that a solve works in.
template <class T>
struct SolveSpace {
  Number<T>* b;
  Number<T>* x;
};

template <class T>
using ScalarVerdict = Verdict<Pack<Real<T>>>;

template <class T>
using ScalarOutcome = DenseOutcome<Pack<Real<T>>>;

template <class T>
LOCKSTEP_INLINE Number<T> input_entry(MatrixRef<const T> a, bool symmetric, int i, int j) {
  if (!symmetric) return to_number(a(i, j));
  return hermitian_entry(to_number(a(larger(i, j), smaller(i, j))), i, j);
}

template <class T>
KOKKOS_INLINE_FUNCTION T determinant_from(const Record<T>& record, int n,
                                          const ScalarVerdict<T>& verdict) {
  PivotProduct<Number<T>> product;
  for (int k = 0; k < n; ++k) {
    int inversions = 0;
    for (int later = k + 1; later < n; ++later)
      inversions += record.pivot_columns[later] < record.pivot_columns[k] ? 1 : 0;
    product.include(record.pivots[k], {inversions % 2 != 0}, record.row_scales[k],
                    record.column_scales[k]);
  }
  return to_scalar(product.value(verdict));
}

template <class Team, class T>
struct Conclusion {
  using X = Number<T>;
  const Team& team;
  int n;

  /// Completes the inverse, or blanks it, and returns its status.
  LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
  LOCKSTEP_INLINE Status settle(MatrixRef<T> inverse, const Record<T>& record, bool symmetric,
                                ScalarVerdict<T>& verdict) const {
    if (symmetric) {
      for (int k = 0; k < n; ++k) verdict.require_positive(record.pivots[k]);
      team.each(n, [&](int j) {
        for (int i = 0; i <= j; ++i)
          inverse(i, j) = to_scalar(hermitian_entry(to_number(inverse(j, i)), i, j));
      });
    }
    if (LOCKSTEP_LIKELY(all(verdict.is_surely_ok()))) return Status::ok;
    bool finite = true;
    for (int e = 0; finite && e < n * n; ++e)
      finite = all(is_finite(to_number(inverse(e / n, e % n))));
    const auto status = static_cast<Status>(verdict.status({finite})[0]);
    if (status != Status::ok) blank(inverse, n);
    return status;
  }

  /// Returns whether all solutions are finite.
  LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
  LOCKSTEP_INLINE bool solve(const DenseJob<T>& job, Index index, MatrixRef<T> inverse,
                             SolveSpace<T> space) const {
    X* b = space.b;
    X* x = space.x;
    bool finite = true;
    for (Index j = 0; finite && j < job.result.extents[2]; ++j) {
      team.each(n, [&](int i) { b[i] = to_number(job.extra(index, i, j)); });
      refined_solve(*this, matrix_of(job.a, index), inverse, b, x);
      Largest<Pack<Real<T>>> largest;
      for (int i = 0; i < n; ++i) largest.include_exponent(x[i]);
      finite = all(is_finite(largest.value()));
      team.each(n, [&](int i) { job.result(index, i, j) = to_scalar(x[i]); });
    }
    return finite;
  }

  LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
  template <class U, class F>
  LOCKSTEP_INLINE void multiply(MatrixRef<U> m, const X* v, const F& f) const {
    constexpr int rows = Team::rows_at_once;
    const int blocks = divide_up(n, rows);
    team.each(blocks, [&](int block) {
      const U* row[rows];
      X sum[rows];
      LOCKSTEP_UNROLL
      for (int r = 0; r < rows; ++r) {
        row[r] = &m(smaller(block + r * blocks, n - 1), 0);
        sum[r] = from_parts<X>(0);
      }
      for (int j = 0; j < n; ++j) {
        LOCKSTEP_UNROLL
        for (int r = 0; r < rows; ++r)
          sum[r] = fma(to_number(row[r][j * m.column_stride]), v[j], sum[r]);
      }
      LOCKSTEP_UNROLL
      for (int r = 0; r < rows; ++r) {
        if (block + r * blocks < n) f(block + r * blocks, sum[r]);
      }
    });
  }

  LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
  LOCKSTEP_INLINE void blank(MatrixRef<T> m, Index columns) const {
    // Others may still be reading it.
    team.each(0, [](int /*none*/) {});
    team.each(n, [&](int i) {
      for (Index j = 0; j < columns; ++j)
        (&m(i, 0))[j * m.column_stride] = to_scalar(not_a_number<X>());
    });
  }
};

/// Settles the inverse for a caller inside a kernel.
LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
template <class Team, class T>
LOCKSTEP_INLINE ScalarOutcome<T> settle_inverse(const Team& team, int n, MatrixRef<T> inverse,
                                                const Record<T>& record, bool symmetric,
                                                ScalarVerdict<T> verdict) {
  const Status status = Conclusion<Team, T>{team, n}.settle(inverse, record, symmetric, verdict);
  return {verdict, verdict.code(status)};
}

/// Where the elimination should leave the inverse: in the result, or else in `spare`, which has
/// room for n rows of n | 1.
template <class T>
LOCKSTEP_INLINE MatrixRef<T> place_for_inverse(const DenseJob<T>& job, Index index, T* spare) {
  if (job.is_inverse()) return matrix_of(job.result, index);
  return {spare, job.n() | 1, 1};
}

/// Writes one matrix's results.
LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
template <class Team, class T>
LOCKSTEP_INLINE void conclude(const Team& team, const DenseJob<T>& job, Index index,
                              MatrixRef<T> inverse, const Record<T>& record,
                              ScalarVerdict<T> verdict, SolveSpace<T> space) {
  if (job.task == Task::determinant) {
    return team.once([&] { job.result(index, 0, 0) = determinant_from(record, job.n(), verdict); });
  }
  const Conclusion<Team, T> conclusion{team, job.n()};
  Status status = conclusion.settle(inverse, record, job.is_symmetric(), verdict);
  if (job.task == Task::solve) {
    if (status == Status::ok && !conclusion.solve(job, index, inverse, space))
      status = Status::not_finite;
    if (status != Status::ok) conclusion.blank(matrix_of(job.result, index), job.result.extents[2]);
  }
  team.once([&] {
    job.status(index) = status;
    if (job.reciprocal_condition.data != nullptr)
      job.reciprocal_condition(index) = verdict.reciprocal_condition()[0];
  });
}

}  // namespace lockstep::detail
