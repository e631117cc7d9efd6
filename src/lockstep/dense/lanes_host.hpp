// On a CPU: moves matrices between a batch and the lanes of packs.
#pragma once

#include <lockstep/core/number.hpp>
#include <lockstep/core/pack_transpose.hpp>
#include <lockstep/dense/batch.hpp>
#include <lockstep/dense/matrix_algebra.hpp>

namespace lockstep::detail {

/// The matrices first, first + 1, ... of a batch of T, one a lane. Spare lanes repeat the first.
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
    if constexpr (Rows * Columns * parts <= max_inline_size) {
      if (load_quickly(batch, Rows, Columns, packs_of(m.values))) return;
      // Through a copy, so that the matrix itself can stay in registers.
      Matrix<X, Rows, Columns> copy;
      load_otherwise(batch, copy);
      LOCKSTEP_UNROLL
      for (int e = 0; e < Rows * Columns; ++e) m.values[e] = copy.values[e];
    } else {
      load_otherwise(batch, m);
    }
  }

  template <int Rows, int Columns>
  LOCKSTEP_HOST_INLINE void store(const Matrix<X, Rows, Columns>& m, const Batch<T>& batch) const {
    if constexpr (Rows * Columns * parts <= max_inline_size) {
      if (store_quickly(packs_of(m.values), Rows, Columns, batch)) return;
      Matrix<X, Rows, Columns> copy;
      LOCKSTEP_UNROLL
      for (int e = 0; e < Rows * Columns; ++e) copy.values[e] = m.values[e];
      store_otherwise(copy, batch);
    } else {
      store_otherwise(m, batch);
    }
  }

  static bool all(typename P::Condition condition) { return detail::all(condition); }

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
  static constexpr int max_inline_size = 16;
  /// A batch-fastest View has more streams than the hardware follows.
  static constexpr int prefetch_distance = 128 / sizeof(T);

  static P* packs_of(X* numbers) { return reinterpret_cast<P*>(numbers); }
  static const P* packs_of(const X* numbers) { return reinterpret_cast<const P*>(numbers); }

  template <class U>
  LOCKSTEP_HOST_INLINE auto* start_of(const Batch<U>& batch, int lane = 0) const {
    using Part = std::conditional_t<std::is_const_v<U>, const R, R>;
    return reinterpret_cast<Part*>(batch.data + (first + lane) * batch.strides[0]);
  }

  template <class U>
  static bool can_transpose(const Batch<U>& batch, int size) {
    return size * parts >= transpose_step<R> && has_packed_matrices(batch);
  }

  /// Whether the lanes are full and each matrix lies in one piece, by columns as in Fortran.
  template <class U>
  LOCKSTEP_HOST_INLINE bool moves_by_columns(const Batch<U>& batch, int rows, int columns) const {
    return columns > 1 && count == P::lanes && can_transpose(transposed(batch), rows * columns);
  }

  template <int Rows, int Columns>
  __attribute__((noinline)) void load_otherwise(const Batch<const T>& batch,
                                                Matrix<X, Rows, Columns>& m) const {
    if (!moves_by_columns(batch, Rows, Columns)) return load_any(batch, packs_of(m.values));
    Matrix<X, Columns, Rows> by_columns;
    load_transposed(start_of(batch), batch.strides[0] * parts, Rows * Columns * parts,
                    packs_of(by_columns.values));
    m = transpose(by_columns);
  }

  template <int Rows, int Columns>
  __attribute__((noinline)) void store_otherwise(const Matrix<X, Rows, Columns>& m,
                                                 const Batch<T>& batch) const {
    if (!moves_by_columns(batch, Rows, Columns)) return store_any(packs_of(m.values), batch);
    store_transposed(packs_of(transpose(m).values), Rows * Columns * parts, start_of(batch),
                     batch.strides[0] * parts);
  }

  LOCKSTEP_HOST_INLINE bool load_quickly(const Batch<const T>& batch, int rows, int columns,
                                         P* to) const {
    const R* from = start_of(batch);
    const Index column_stride = batch.strides[2];
    if (count != P::lanes) return false;
    if (parts == 1 && batch.strides[0] == 1) {
      for (int i = 0; i < rows; ++i, from += batch.strides[1]) {
        for (int j = 0; j < columns; ++j) {
          if (rows * columns > 9) __builtin_prefetch(from + j * column_stride + prefetch_distance);
          *to++ = P::load(from + j * column_stride);
        }
      }
      return true;
    }
    if (!can_transpose(batch, rows * columns)) return false;
    load_transposed(from, batch.strides[0] * parts, rows * columns * parts, to);
    return true;
  }

  LOCKSTEP_HOST_INLINE bool store_quickly(const P* from, int rows, int columns,
                                          const Batch<T>& batch) const {
    R* to = start_of(batch);
    const Index row_stride = batch.strides[1];
    const Index column_stride = batch.strides[2];
    if (count != P::lanes) return false;
    if (parts == 1 && batch.strides[0] == 1) {
      for (int i = 0; i < rows; ++i, to += row_stride) {
        for (int j = 0; j < columns; ++j) {
          if (rows * columns > 9) __builtin_prefetch(to + j * column_stride + prefetch_distance, 1);
          (from++)->store(to + j * column_stride);
        }
      }
      return true;
    }
    if (!can_transpose(batch, rows * columns)) return false;
    store_transposed(from, rows * columns * parts, to, batch.strides[0] * parts);
    return true;
  }

  __attribute__((noinline)) void load_any(const Batch<const T>& batch, P* to) const {
    const auto rows = static_cast<int>(batch.extents[1]);
    const auto columns = static_cast<int>(batch.extents[2]);
    if (load_quickly(batch, rows, columns, to)) return;
    // A pack is built in a register, since loading one that was stored in pieces would stall.
    const R* starts[P::lanes];
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < P::lanes; ++lane)
      starts[lane] = start_of(batch, lane < count ? lane : 0);
    for_each_part(batch, [&](int e, Index offset) {
      to[e] = from_each_lane<P>([&](int lane) { return starts[lane][offset]; });
    });
  }

  __attribute__((noinline)) void store_any(const P* from, const Batch<T>& batch) const {
    if (store_quickly(from, static_cast<int>(batch.extents[1]), static_cast<int>(batch.extents[2]),
                      batch))
      return;
    for (int lane = 0; lane < count; ++lane) {
      R* start = start_of(batch, lane);
      for_each_part(batch, [=](int e, Index offset) { start[offset] = from[e][lane]; });
    }
  }

  /// Calls f(the part's place in a matrix of packs, its offset in a matrix of the batch).
  template <class U, class F>
  static LOCKSTEP_HOST_INLINE void for_each_part(const Batch<U> batch, F f) {
    for (int i = 0, e = 0; i < batch.extents[1]; ++i) {
      LOCKSTEP_NO_UNROLL
      for (Index j = 0; j != batch.extents[2]; ++j) {
        for (int part = 0; part < parts; ++part)
          f(e++, (i * batch.strides[1] + j * batch.strides[2]) * parts + part);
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
