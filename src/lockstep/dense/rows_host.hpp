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
/// turn. The rows above a pivot matter only for the inverse.
template <class Elimination, class Count>
void eliminate_together(Elimination* matrices, Count count, bool with_rows_above) {
  const int n = matrices[0].n();
  typename Elimination::Step steps[max_matrices_in_flight][2];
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
      if (with_rows_above) matrix.update_row(k, steps[m][1]);
      matrix.update_other_rows(with_rows_above ? 0 : k, k, steps[m][0], steps[m][1]);
    });
  }
  if (n % 2 == 0) return;
  prepare(n - 1, 0);
  each([&](auto& matrix, int m) {
    for (int i = 0; with_rows_above && i < n - 1; ++i) matrix.update_row(i, steps[m][0]);
  });
}

/// One thread's workspace.
template <class T>
class ByRows {
 public:
  ByRows(const DenseJob<T>& job, Index matrices)
      : spare_(job.task == Task::solve ? Index{job.n()} * (job.n() | 1) : 0),
        vectors_(job.task == Task::solve ? 2 * job.n() : 0) {
    constexpr Index first_level_cache = 20 << 10;
    const Index fitting = first_level_cache / (Index{job.n()} * (job.n() | 1) * sizeof(T));
    const Index in_flight =
        smaller(matrices, std::clamp<Index>(fitting, 1, max_matrices_in_flight));
    matrices_.reserve(in_flight);
    while (static_cast<Index>(matrices_.size()) < in_flight)
      matrices_.emplace_back(job.n(), job.is_symmetric());
  }

  __attribute__((noinline)) void run(const DenseJob<T>& job) {
    const auto in_flight = static_cast<Index>(matrices_.size());
    for (Index first = 0; first < job.size(); first += in_flight) {
      const auto count = static_cast<int>(smaller(in_flight, job.size() - first));
      for (int m = 0; m < count; ++m) matrices_[m].load(matrix_of(job.a, first + m));
      for (int m = 0; m < count; ++m) matrices_[m].equilibrate();
      eliminate_together(matrices_.data(), count, job.task != Task::determinant);
      for (int m = 0; m < count; ++m) {
        const MatrixRef<T> inverse = place_for_inverse(job, first + m, spare_.data());
        if (job.task != Task::determinant) matrices_[m].write_inverse(inverse);
        conclude(OneThread{}, job, first + m, inverse, matrices_[m].record(), matrices_[m].verdict,
                 {vectors_.data(), vectors_.data() + vectors_.size() / 2});
      }
    }
  }

 private:
  std::vector<RowElimination<T>> matrices_;
  std::vector<T> spare_;
  std::vector<Number<T>> vectors_;
};

/// With the batch index in the inner loop.
template <class T>
void copy_batch(const Batch<const T> from, const Batch<T> to) {
  for (Index i = 0; i < from.extents[1]; ++i) {
    for (Index j = 0; j < from.extents[2]; ++j) {
      const T* source = &from(0, i, j);
      T* target = &to(0, i, j);
      for (Index b = 0; b < from.extents[0]; ++b)
        target[b * to.strides[0]] = source[b * from.strides[0]];
    }
  }
}

/// A batch-fastest matrix has each entry on a cache line of its own, so all that share those lines
/// are packed and unpacked together.
template <class T>
void run_by_rows(const DenseJob<T>& job, Index begin, Index end) {
  constexpr Index together = 128 / sizeof(T);
  const Index n = job.n();
  ByRows<T> workspace(job, end - begin);
  if (job.a.strides[0] != 1 || end - begin < together || n > 128)
    return workspace.run(job.part(begin, end - begin));
  // A little apart, so that they fall into different sets of the cache.
  const Index pitch = n * n + 64 / sizeof(T) * (n % 4 == 0 ? 1 : 0);
  std::vector<T> packed(together * pitch);
  for (Index first = begin; first < end; first += together) {
    DenseJob<T> part = job.part(first, smaller(together, end - first));
    const Batch<T> result = part.result;
    const Batch<T> tile{packed.data(), {part.size(), n, n}, {pitch, n, 1}};
    copy_batch(part.a, tile);
    part.a = read_only(tile);
    if (job.is_inverse()) part.result = tile;
    workspace.run(part);
    if (job.is_inverse()) copy_batch(part.a, result);
  }
}

}  // namespace lockstep::detail
