// On CUDA: the threads that share one matrix. Each kind is also a team for conclude.hpp.
#pragma once

#include <lockstep/core/cuda_blocks.hpp>
#include <lockstep/dense/elimination.hpp>

#ifdef KOKKOS_ENABLE_CUDA
namespace lockstep::detail {

/// Size neighbouring lanes, of the threads that `Threads::thread()` numbers, or a whole block of
/// two warps.
template <int Size, int RowsAtOnce, class Threads = Block>
struct LaneGroup {
  static constexpr int size = Size;
  static constexpr int rows_at_once = RowsAtOnce;
  static constexpr bool is_block = Size == 2 * warp_size;

  static LOCKSTEP_DEVICE_INLINE int lane() { return Threads::thread() % Size; }

  static LOCKSTEP_DEVICE_INLINE void barrier() {
    if constexpr (is_block) {
      Block::barrier();
    } else {
      group_barrier<Size>();
    }
  }

  template <class F>
  LOCKSTEP_DEVICE_INLINE void each(int count, const F& f) const {
    LOCKSTEP_NO_UNROLL
    for (int i = lane(); i < count; i += Size) f(i);
    barrier();
  }
  template <class F>
  LOCKSTEP_DEVICE_INLINE void once(const F& f) const {
    if (lane() == 0) f();
  }

  /// All groups of a warp must call these three together.
  static LOCKSTEP_DEVICE_INLINE void joint_barrier() {
    is_block ? Block::barrier() : Block::warp_barrier();
  }

  template <class P>
  static LOCKSTEP_DEVICE_INLINE Largest<P> largest(Largest<P> own) {
    constexpr int low = Format<typename P::value_type>::width - 32;
    const auto [first, second] = max_in_each_warp(static_cast<int>(own.bits[0] >> low));
    return {typename P::Bits(larger(first, second)) << low};
  }

  /// The column of the greatest key, which is a rank with the tag of its column within the warp, or
  /// is negative.
  template <class T>
  static LOCKSTEP_DEVICE_INLINE int best_column(Pack<Word<T>> key) {
    using Pivot = Pivoting<T>;
    constexpr int tags = Pivot::max_tagged - 1;
    const auto [first, second] = max_in_each_warp(static_cast<int>(key[0] >> Pivot::tag_shift));
    return (second | tags) > (first | tags) ? warp_size + (~second & tags) : ~first & tags;
  }

 private:
  /// A group within one warp has the same for both.
  static LOCKSTEP_DEVICE_INLINE int2 max_in_each_warp(int value) {
    if constexpr (is_block) {
      __shared__ int2 of_warps;
      value = max_in_group<warp_size>(value);
      Block::barrier();
      if (Block::lane() == 0) (Block::warp() == 0 ? of_warps.x : of_warps.y) = value;
      Block::barrier();
      return of_warps;
    } else {
      value = max_in_group<Size>(value);
      return {value, value};
    }
  }
};

}  // namespace lockstep::detail
#endif
