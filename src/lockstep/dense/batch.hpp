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

template <class T>
LOCKSTEP_INLINE Batch<T> transposed(const Batch<T>& batch) {
  return {batch.data,
          {batch.extents[0], batch.extents[2], batch.extents[1]},
          {batch.strides[0], batch.strides[2], batch.strides[1]}};
}

/// Whether the same entry of consecutive matrices lies closer together than a matrix's entries.
template <class T>
LOCKSTEP_INLINE bool is_batch_fastest(const Batch<T>& batch) {
  return batch.strides[0] <= batch.strides[1] || batch.extents[1] * batch.extents[2] == 1;
}

template <class T>
LOCKSTEP_INLINE Batch<T> column_of(const Batch<T>& batch, Index j) {
  return {&batch(0, 0, j),
          {batch.extents[0], batch.extents[1], 1},
          {batch.strides[0], batch.strides[1], 1}};
}

template <class T>
LOCKSTEP_INLINE Batch<const T> read_only(const Batch<T>& batch) {
  return {batch.data,
          {batch.extents[0], batch.extents[1], batch.extents[2]},
          {batch.strides[0], batch.strides[1], batch.strides[2]}};
}

template <class T>
Batch<T> without_const(const Batch<const T>& batch) {
  return {const_cast<T*>(batch.data),
          {batch.extents[0], batch.extents[1], batch.extents[2]},
          {batch.strides[0], batch.strides[1], batch.strides[2]}};
}

/// One matrix, wherever it lies.
template <class T>
struct MatrixRef {
  T* data;
  Index row_stride;
  Index column_stride;

  LOCKSTEP_INLINE T& operator()(int i, int j) const {
    return data[i * row_stride + j * column_stride];
  }
};

template <class T>
LOCKSTEP_INLINE MatrixRef<const T> read_only(MatrixRef<T> m) {
  return {m.data, m.row_stride, m.column_stride};
}

template <class T>
LOCKSTEP_INLINE MatrixRef<T> matrix_of(const Batch<T>& batch, Index index) {
  return {batch.data + index * batch.strides[0], batch.strides[1], batch.strides[2]};
}

}  // namespace lockstep::detail
