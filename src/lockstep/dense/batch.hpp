#pragma once

#include <lockstep/core/strided.hpp>

namespace lockstep::detail {

/// (matrix, row, column)
template <class T>
using Batch = Strided<T, 3>;

/// Whether each matrix lies in one piece, by rows.
template <class T>
LOCKSTEP_INLINE bool has_packed_matrices(const Batch<T>& batch) {
  return (batch.strides[2] == 1 || batch.extents[2] == 1) && batch.strides[1] == batch.extents[2];
}

/// Whether the same entry of consecutive matrices lies closer together than a matrix's entries.
template <class T>
LOCKSTEP_INLINE bool is_batch_fastest(const Batch<T>& batch) {
  return batch.strides[0] <= batch.strides[1] || batch.extents[1] * batch.extents[2] == 1;
}

}  // namespace lockstep::detail
