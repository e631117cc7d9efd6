// On a CPU: runs a job on matrices that are too large for one lane.
#pragma once

#include <vector>

#include <lockstep/dense/row_elimination.hpp>

namespace lockstep::detail {

struct OneThread {
  static constexpr int rows_at_once = 8;

  template <class F>
  LOCKSTEP_HOST_INLINE void each(int count, const F& f) const {
    for (int i = 0; i < count; ++i) f(i);
  }
  template <class F>
  LOCKSTEP_HOST_INLINE void once(const F& f) const {
    f();
  }
};

constexpr int max_matrices_in_flight = 4;

/// Finding a pivot is a long chain of short operations, so several matrices take each phase in
/// turn.
template <class T>
void eliminate_together(RowElimination<T>* matrices, int count, int n) {
  typename RowElimination<T>::Step steps[max_matrices_in_flight][2];
  const auto each = [=](auto phase) {
    for (int m = 0; m < count; ++m) phase(matrices[m], m);
  };
  const auto prepare = [&](int k, int which) {
    each([&](auto& matrix, int m) {
      matrix.choose_pivot(k, steps[m][which] = matrix.make_step(which));
    });
    each([&](auto& matrix, int m) { matrix.make_multipliers(k, steps[m][which]); });
  };
  for (int k = 0; k + 1 < n; k += 2) {
    prepare(k, 0);
    each([&](auto& matrix, int m) { matrix.update_row(k + 1, steps[m][0]); });
    prepare(k + 1, 1);
    each([&](auto& matrix, int m) {
      matrix.update_row(k, steps[m][1]);
      matrix.update_other_rows(k, steps[m][0], steps[m][1]);
    });
  }
  if (n % 2 == 0) return;
  prepare(n - 1, 0);
  each([&](auto& matrix, int m) {
    for (int i = 0; i < n - 1; ++i) matrix.update_row(i, steps[m][0]);
  });
}

template <class T>
__attribute__((noinline)) void run_by_rows(const DenseJob<T>& job, Index begin, Index end) {
  const int n = job.n();
  const Index entries = Index{n} * (n | 1);
  constexpr Index first_level_cache = 20 << 10;
  const Index in_flight = smaller(
      end - begin,
      std::clamp<Index>(first_level_cache / (entries * sizeof(T)), 1, max_matrices_in_flight));
  std::vector<RowElimination<T>> matrices;
  matrices.reserve(in_flight);
  while (static_cast<Index>(matrices.size()) < in_flight)
    matrices.emplace_back(n, job.is_symmetric());
  std::vector<T> spare(job.task == Task::solve ? entries : 0);
  std::vector<Number<T>> vectors(job.task == Task::solve ? 2 * n : 0);

  for (Index first = begin; first < end; first += in_flight) {
    const auto count = static_cast<int>(smaller(in_flight, end - first));
    for (int m = 0; m < count; ++m) matrices[m].load(matrix_of(job.a, first + m));
    for (int m = 0; m < count; ++m) matrices[m].equilibrate();
    eliminate_together(matrices.data(), count, n);
    for (int m = 0; m < count; ++m) {
      const MatrixRef<T> inverse = place_for_inverse(job, first + m, spare.data());
      if (job.task != Task::determinant) matrices[m].write_inverse(inverse);
      conclude(OneThread{}, job, first + m, inverse, matrices[m].record(), matrices[m].verdict,
               vectors.data());
    }
  }
}

}  // namespace lockstep::detail
