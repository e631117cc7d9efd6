#pragma once

#include <lockstep/core/cuda_blocks.hpp>

namespace lockstep::detail {

template <class T>
struct CountsToOffsets {
  using value_type = Index;
  T* data;

  LOCKSTEP_INLINE void operator()(Index i, Index& sum, bool is_final) const {
    const auto count = static_cast<Index>(data[i]);
    if (is_final) data[i] = static_cast<T>(sum);
    sum += count;
  }
};

#ifdef KOKKOS_ENABLE_CUDA
/// For short arrays, where Kokkos' two launches and its wait are most of the time.
template <class T>
struct ScanInOneBlock {
  static constexpr int threads = 1024;
  static constexpr int min_resident_blocks = 1;
  static constexpr Index max_size = 16 * threads;

  CountsToOffsets<T> step;
  Index size;

  LOCKSTEP_DEVICE_INLINE void operator()() const {
    const Index share = divide_up<Index>(size, threads);
    const Index first = share * Block::thread();
    const Index last = smaller(first + share, size);
    Index own = 0;
    for (Index i = first; i < last; ++i) step(i, own, false);
    Index through_own = own;
    for (int distance = 1; distance < warp_size; distance *= 2) {
      const Index below = __shfl_up_sync(whole_warp, through_own, distance);
      if (Block::lane() >= distance) through_own += below;
    }
    Index* warp_sums = Block::shared<Index>();
    if (Block::lane() == warp_size - 1) warp_sums[Block::warp()] = through_own;
    Block::barrier();
    Index sum = through_own - own;
    for (int warp = 0; warp < Block::warp(); ++warp) sum += warp_sums[warp];
    for (Index i = first; i < last; ++i) step(i, sum, true);
  }
};
#endif

/// Replaces each of `size` counts by the sum of those before it.
template <class Exec, class T>
void counts_to_offsets(const Exec& exec, const char* label, T* data, Index size) {
  const CountsToOffsets<T> step{data};
  if constexpr (is_host<Exec>) {
    if (worker_count(exec, size, 16384) == 1) {
      return for_each_worker(exec, label, 1, [=](Index /*worker*/) {
        for (Index i = 0, sum = 0; i < size; ++i) step(i, sum, true);
      });
    }
  }
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (is_cuda<Exec>) {
    if (size <= ScanInOneBlock<T>::max_size)
      return launch_blocks(exec, label, 1, warp_size * sizeof(Index),
                           ScanInOneBlock<T>{step, size});
  }
#endif
  Kokkos::parallel_scan(label, Range<Exec>(exec, 0, size), step);
}

}  // namespace lockstep::detail
