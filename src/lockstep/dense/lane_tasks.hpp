// Each task as an operation on lanes. See lanes.hpp.
#pragma once

#include <lockstep/dense/determinant.hpp>
#include <lockstep/dense/jacobi.hpp>
#include <lockstep/dense/job.hpp>

namespace lockstep::detail {

template <Task Which, class T, int N>
struct LaneTask {
  using Scalar = T;
  static constexpr int largest_matrix = N * N;
  static constexpr int live_matrices = Which == Task::solve || Which == Task::eigh ? 2 : 1;
  static constexpr int registers = (live_matrices * N * N + 4 * N) * sizeof(T) / 4 + 24;
  DenseJob<T> job;

  bool is_interleaved() const {
    return is_batch_fastest(job.a) && is_batch_fastest(job.result) && is_batch_fastest(job.extra);
  }

  LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
  template <class Lanes>
  LOCKSTEP_INLINE void operator()(const Lanes& lanes) const {
    using X = typename Lanes::X;
    if constexpr (Which == Task::solve) {
      solve(lanes);
    } else {
      Matrix<X, N> m;
      lanes.load(job.a, m);
      if constexpr (Which == Task::determinant) {
        lanes.store(Matrix<X, 1>{{determinant_small(m)}}, job.result);
      } else if constexpr (Which == Task::eigh) {
        Matrix<X, N, 1> values;
        Jacobi<X, N> jacobi;
        lanes.store(jacobi.run(m, values, m), job.status);
        lanes.store(values, job.extra);
        lanes.store(m, job.result);
      } else {
        report(lanes, invert_small < Which == Task::invert ? Form::general
                                                           : Form::positive_definite > (m));
        lanes.store(m, job.result);
      }
    }
  }

 private:
  LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
  template <class Lanes, class P>
  LOCKSTEP_INLINE void report(const Lanes& lanes, const DenseOutcome<P>& outcome) const {
    lanes.store(outcome.status, job.status);
    if (job.reciprocal_condition.data != nullptr) {
      lanes.store(outcome.verdict.reciprocal_condition(), job.reciprocal_condition);
    }
  }

  LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
  template <class Lanes>
  LOCKSTEP_INLINE void solve(const Lanes& lanes) const {
    using X = typename Lanes::X;
    SmallSolver<X, N> solver;
    lanes.load(job.a, solver.a);
    solver.factor();
    // A failure in a later column must blank the earlier ones, which takes a second pass.
    const Index columns = job.result.extents[2];
    for (int pass = 0; pass < 2; ++pass) {
      for (Index j = 0; j < columns - pass; ++j) {
        Matrix<X, N, 1> x;
        lanes.load(column_of(read_only(pass == 0 ? job.extra : job.result), j), x);
        if (pass == 0) x = solver.solve(x);
        blank_unless(solver.is_ok(), x);
        lanes.store(x, column_of(job.result, j));
      }
      if (lanes.all(solver.is_ok())) break;
    }
    report(lanes, solver.outcome);
  }
};

}  // namespace lockstep::detail
