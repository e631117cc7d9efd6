// The canonical form of a batched call.
#pragma once

#include <cstdint>

#include <lockstep/dense/batch.hpp>
#include <lockstep/dense/elimination.hpp>

namespace lockstep::detail {

enum class Task : std::uint8_t { invert, invert_spd, solve, determinant, eigh };

template <class T>
struct DenseJob {
  Task task;
  Batch<const T> a;
  /// The inverses, solutions, determinants or eigenvectors.
  Batch<T> result;
  /// The right-hand sides, which are only read, or the eigenvalues. With a member for each, the job
  /// would pass 256 bytes, which GCC copies several times slower.
  Batch<T> extra;
  Strided<Status, 1> status;
  /// Absent if its data is null.
  Strided<Real<T>, 1> reciprocal_condition;

  LOCKSTEP_INLINE Index size() const { return a.extents[0]; }
  LOCKSTEP_INLINE int n() const { return static_cast<int>(a.extents[1]); }
  LOCKSTEP_INLINE bool is_symmetric() const { return task == Task::invert_spd; }
  LOCKSTEP_INLINE bool is_inverse() const { return task == Task::invert || is_symmetric(); }

  /// The same job for `count` matrices from `first` on.
  DenseJob part(Index first, Index count) const {
    const auto cut = [=](auto view) {
      if (view.data != nullptr) view.data += first * view.strides[0];
      view.extents[0] = count;
      return view;
    };
    return {task, cut(a), cut(result), cut(extra), cut(status), cut(reciprocal_condition)};
  }
};

}  // namespace lockstep::detail
