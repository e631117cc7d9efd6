// On a CPU: moves matrices between a batch and the lanes of packs.
#pragma once

#include <lockstep/core/pack_transpose.hpp>
#include <lockstep/dense/batch.hpp>
#include <lockstep/dense/matrix.hpp>
#include <lockstep/dense/number.hpp>

namespace lockstep::detail {

/// The matrices first, first + 1, ... of a batch of T, one a lane. Spare lanes repeat the last.
template <class T>
struct HostLanes {
  using R = Real<T>;
  using P = HostPack<R>;
  using X = Number<T, P::lanes>;
  static constexpr int parts = Parts<T>::count;

  Index first;
  int count;

  template <int Rows, int Columns>
  LOCKSTEP_HOST_INLINE void load(const Batch<const T>& batch, Matrix<X, Rows, Columns>& m) const {
    constexpr int size = Rows * Columns * parts;
    P* packs = reinterpret_cast<P*>(m.values);
    const R* from = reinterpret_cast<const R*>(&batch(first, 0, 0));
    if constexpr (size >= transpose_step<R>) {
      if (count == P::lanes && has_packed_matrices(batch)) {
        return load_transposed<size>(from, batch.strides[0] * parts, packs);
      }
    }
    alignas(P) R gathered[size][P::lanes];
    Index row_stride = batch.strides[1];
    Index column_stride = batch.strides[2];
    if (!is_interleaved(batch)) {
      gather(batch, gathered[0]);
      from = gathered[0];
      row_stride = Index{Columns} * parts * P::lanes;
      column_stride = P::lanes;
    }
    LOCKSTEP_UNROLL
    for (int e = 0; e < size; ++e) {
      packs[e] = P::load(from + e / (Columns * parts) * row_stride +
                         e % (Columns * parts) * column_stride);
    }
  }

  template <int Rows, int Columns>
  LOCKSTEP_HOST_INLINE void store(const Matrix<X, Rows, Columns>& m, const Batch<T>& batch) const {
    constexpr int size = Rows * Columns * parts;
    const P* packs = reinterpret_cast<const P*>(m.values);
    R* to = reinterpret_cast<R*>(&batch(first, 0, 0));
    if constexpr (size >= transpose_step<R>) {
      if (count == P::lanes && has_packed_matrices(batch)) {
        return store_transposed<size>(packs, to, batch.strides[0] * parts);
      }
    }
    alignas(P) R gathered[size][P::lanes];
    Index row_stride = batch.strides[1];
    Index column_stride = batch.strides[2];
    const bool direct = is_interleaved(batch);
    if (!direct) {
      to = gathered[0];
      row_stride = Index{Columns} * parts * P::lanes;
      column_stride = P::lanes;
    }
    LOCKSTEP_UNROLL
    for (int e = 0; e < size; ++e) {
      packs[e].store(to + e / (Columns * parts) * row_stride +
                     e % (Columns * parts) * column_stride);
    }
    if (!direct) scatter(gathered[0], batch);
  }

  /// One value a matrix.
  template <class U, class Out>
  LOCKSTEP_HOST_INLINE void store(Pack<U, P::lanes> values, const Strided<Out, 1>& out) const {
    if (sizeof(Out) == 1 && count == P::lanes && out.strides[0] == 1 && all(values == 0)) {
      memset(&out(first), 0, P::lanes);
      return;
    }
    for (int lane = 0; lane < count; ++lane) out(first + lane) = static_cast<Out>(values[lane]);
  }

 private:
  template <class U>
  bool is_interleaved(const Batch<U>& batch) const {
    return parts == 1 && count == P::lanes && batch.strides[0] == 1;
  }

  __attribute__((noinline)) void gather(const Batch<const T>& batch, R* to) const {
    for (Index i = 0; i < batch.extents[1]; ++i) {
      for (Index j = 0; j < batch.extents[2]; ++j, to += parts * P::lanes) {
        for (int lane = 0; lane < P::lanes; ++lane) {
          const T& value = batch(first + smaller(lane, count - 1), i, j);
          for (int part = 0; part < parts; ++part) {
            to[part * P::lanes + lane] = reinterpret_cast<const R*>(&value)[part];
          }
        }
      }
    }
  }

  __attribute__((noinline)) void scatter(const R* from, const Batch<T>& batch) const {
    for (Index i = 0; i < batch.extents[1]; ++i) {
      for (Index j = 0; j < batch.extents[2]; ++j, from += parts * P::lanes) {
        for (int lane = 0; lane < count; ++lane) {
          for (int part = 0; part < parts; ++part) {
            reinterpret_cast<R*>(&batch(first + lane, i, j))[part] = from[part * P::lanes + lane];
          }
        }
      }
    }
  }
};

/// Shared by all host execution spaces. The operation is a copy, so that stores cannot alias it.
template <class Operation>
__attribute__((noinline)) void run_in_host_lanes(const Operation operation, Index begin,
                                                 Index end) {
  using Lanes = HostLanes<typename Operation::Scalar>;
  for (Index first = begin; first < end; first += Lanes::P::lanes) {
    operation(Lanes{first, static_cast<int>(smaller<Index>(Lanes::P::lanes, end - first))});
  }
}

}  // namespace lockstep::detail
