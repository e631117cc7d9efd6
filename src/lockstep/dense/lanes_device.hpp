// On a GPU: moves matrices between a batch and the registers of one thread each.
#pragma once

#include <lockstep/core/cuda_blocks.hpp>
#include <lockstep/core/number.hpp>
#include <lockstep/dense/batch.hpp>
#include <lockstep/dense/matrix.hpp>

namespace lockstep::detail {

/// One matrix, read and written where it lies.
template <class T>
struct SingleLane {
  using X = Number<T>;
  Index index;

  template <int Rows, int Columns>
  LOCKSTEP_INLINE void load(const Batch<const T>& batch, Matrix<X, Rows, Columns>& m) const {
    const T* row = &batch(index, 0, 0);
    LOCKSTEP_UNROLL
    for (int i = 0; i < Rows; ++i, row += batch.strides[1]) {
      LOCKSTEP_UNROLL
      for (int j = 0; j < Columns; ++j) m(i, j) = to_number(row[j * batch.strides[2]]);
    }
  }

  template <int Rows, int Columns>
  LOCKSTEP_INLINE void store(const Matrix<X, Rows, Columns>& m, const Batch<T>& batch) const {
    T* row = &batch(index, 0, 0);
    LOCKSTEP_UNROLL
    for (int i = 0; i < Rows; ++i, row += batch.strides[1]) {
      LOCKSTEP_UNROLL
      for (int j = 0; j < Columns; ++j) row[j * batch.strides[2]] = to_scalar(m(i, j));
    }
  }

  static LOCKSTEP_INLINE bool all(typename X::Condition condition) { return condition[0]; }

  template <class U, class Out>
  LOCKSTEP_INLINE void store(Pack<U> value, const Strided<Out, 1>& out) const {
    out(index) = static_cast<Out>(value[0]);
  }
};

template <class Operation>
struct InSingleLanes {
  Operation operation;
  LOCKSTEP_INLINE void operator()(Index index) const {
    operation(SingleLane<typename Operation::Scalar>{index});
  }
};

#ifdef KOKKOS_ENABLE_CUDA
/// How a warp's matrices lie in shared memory. The pitch is an odd number of accesses, so that the
/// threads reach different banks.
template <class T, int Size>
struct Tile {
  static constexpr int wide = Wide<T>::size;
  static constexpr bool is_wide = Size % wide == 0;
  static constexpr int pitch = is_wide ? (Size / wide | 1) * wide : Size;
  static constexpr int bytes = warp_size * pitch * sizeof(T);
};

/// The matrices first, first + 1, ... of a batch, one a thread of a warp. Where neighbouring
/// threads would reach far apart, the warp moves its matrices together through shared memory.
template <class T>
struct WarpLanes {
  using X = Number<T>;
  Index first;
  int count;
  T* tile;

  template <int Rows, int Columns>
  LOCKSTEP_DEVICE_INLINE void load(const Batch<const T>& batch, Matrix<X, Rows, Columns>& m) const {
    if (is_batch_fastest(batch)) return own().load(batch, m);
    if constexpr (is_one_sector<Rows * Columns>) {
      if (is_dense_and_aligned<Rows * Columns>(batch)) {
        const auto* from = reinterpret_cast<const Wide<T>*>(&batch(own().index, 0, 0));
        const Wide<T> words[] = {from[0], from[1]};
        LOCKSTEP_UNROLL
        for (int e = 0; e < Rows * Columns; ++e)
          m.values[e] = to_number(words[e / Wide<T>::size].values[e % Wide<T>::size]);
        return;
      }
    }
    Block::warp_barrier();
    for_each_piece<Rows, Columns>(batch,
                                  [](auto* shared, auto* global) { start_copy(shared, global); });
    finish_copies();
    Block::warp_barrier();
    const T* mine = own_part_of_tile<Rows * Columns>(smaller(Block::lane(), count - 1));
    LOCKSTEP_UNROLL
    for (int e = 0; e < Rows * Columns; ++e) m.values[e] = to_number(mine[e]);
  }

  template <int Rows, int Columns>
  LOCKSTEP_DEVICE_INLINE void store(const Matrix<X, Rows, Columns>& m,
                                    const Batch<T>& batch) const {
    // A spare thread may still be reading the matrix that is about to be replaced.
    Block::warp_barrier();
    if (is_batch_fastest(batch)) {
      if (Block::lane() < count) own().store(m, batch);
      return;
    }
    T* mine = own_part_of_tile<Rows * Columns>(Block::lane());
    LOCKSTEP_UNROLL
    for (int e = 0; e < Rows * Columns; ++e) mine[e] = to_scalar(m.values[e]);
    Block::warp_barrier();
    for_each_piece<Rows, Columns>(batch, [](auto* shared, auto* global) { *global = *shared; });
  }

  static LOCKSTEP_DEVICE_INLINE bool all(typename X::Condition condition) {
    return __all_sync(whole_warp, condition[0]);
  }

  template <class U, class Out>
  LOCKSTEP_DEVICE_INLINE void store(Pack<U> value, const Strided<Out, 1>& out) const {
    if (Block::lane() < count) own().store(value, out);
  }

 private:
  /// Reading such a matrix directly wastes nothing, and spares the wait for the tile.
  template <int Size>
  static constexpr bool is_one_sector = Size * sizeof(T) == 32;

  template <int Size, class U>
  static LOCKSTEP_DEVICE_INLINE bool is_dense_and_aligned(const Batch<U>& batch) {
    return has_packed_matrices(batch) && batch.strides[0] == Size && is_wide_aligned(batch.data);
  }

  LOCKSTEP_DEVICE_INLINE SingleLane<T> own() const {
    return {first + smaller(Block::lane(), count - 1)};
  }

  template <int Size>
  LOCKSTEP_DEVICE_INLINE T* own_part_of_tile(int lane) const {
    constexpr int alignment = Tile<T, Size>::is_wide ? 16 : sizeof(T);
    return static_cast<T*>(__builtin_assume_aligned(tile + lane * Tile<T, Size>::pitch, alignment));
  }

  /// Calls move(in the tile, in the batch) for this thread's share of the warp's matrices.
  template <int Rows, int Columns, class U, class Move>
  LOCKSTEP_DEVICE_INLINE void for_each_piece(const Batch<U>& batch, Move move) const {
    constexpr unsigned size = Rows * Columns;
    using Layout = Tile<T, size>;
    using GlobalWide = std::conditional_t<std::is_const_v<U>, const Wide<T>, Wide<T>>;
    U* start = &batch(first, 0, 0);
    if (count == warp_size && is_dense_and_aligned<size>(batch)) {
      LOCKSTEP_UNROLL
      for (unsigned round = 0; round < size; round += Layout::wide) {
        const unsigned e = round * warp_size + Block::lane() * Layout::wide;
        if (!Layout::is_wide && e >= size * warp_size) break;
        move(reinterpret_cast<Wide<T>*>(tile + e + e / size * (Layout::pitch - size)),
             reinterpret_cast<GlobalWide*>(start + e));
      }
      return;
    }
    LOCKSTEP_NO_UNROLL
    for (unsigned e = Block::lane(); e < size * count; e += warp_size) {
      move(tile + e + e / size * (Layout::pitch - size),
           &batch(first + e / size, e % size / Columns, e % Columns));
    }
  }
};

template <class Operation>
struct InWarpLanes {
  using T = typename Operation::Scalar;
  using Layout = Tile<T, Operation::largest_matrix>;
  static constexpr int threads = Layout::bytes > 4096 ? 64 : 128;
  static constexpr int min_resident_blocks =
      larger(1, smaller(2048, 65536 / Operation::registers) / threads);
  Operation operation;
  Index size;

  LOCKSTEP_DEVICE_INLINE void operator()() const {
    const Index first = Block::rank() * threads + Block::warp() * warp_size;
    if (first >= size) return;
    operation(WarpLanes<T>{first, static_cast<int>(smaller<Index>(warp_size, size - first)),
                           Block::shared<T>() + Block::warp() * (Layout::bytes / sizeof(T))});
  }
};
#endif

}  // namespace lockstep::detail
