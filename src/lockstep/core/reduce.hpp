// Reductions whose result does not depend on the order. They block. A reduction has
//
//   Result                   which starts as the identity, and has merge(other)
//   of_chunk(begin, end)     for a host thread
//   of_share(thread, threads)   for a device thread. The shares cover all items between them
#pragma once

#include <limits>
#include <memory>
#include <vector>

#include <lockstep/core/lane_group.hpp>
#include <lockstep/core/transfer.hpp>

namespace lockstep::detail {

#ifdef KOKKOS_ENABLE_CUDA
constexpr Index pinned_bytes = 1 << 14;

/// Host memory that kernels write to, which saves a copy. Each host thread has its own.
inline void* pinned_results(const Kokkos::Cuda& exec, const char* label) {
  thread_local std::unique_ptr<void, cudaError_t (*)(void*)> memory(nullptr, cudaFreeHost);
  if (memory == nullptr) {
    void* data = nullptr;
    check_cuda(cudaSetDevice(exec.cuda_device()), label);
    check_cuda(cudaHostAlloc(&data, pinned_bytes, cudaHostAllocPortable | cudaHostAllocMapped),
               label);
    memory.reset(data);
  }
  return memory.get();
}

template <class Reduction>
struct ReduceInBlocks {
  using Result = typename Reduction::Result;
  static constexpr int threads = 512;
  static constexpr int warps = threads / warp_size;
  static constexpr int min_resident_blocks = 2;
  Reduction reduction;
  Result* of_blocks;

  LOCKSTEP_DEVICE_INLINE void operator()() const {
    Result* of_warps = Block::shared<Result>();
    const Result of_warp = merge_in_warp(
        reduction.of_share(Block::rank() * threads + Block::thread(), Block::count() * threads));
    if (Block::lane() == 0) of_warps[Block::warp()] = of_warp;
    Block::barrier();
    if (Block::warp() != 0) return;
    const Result of_block =
        merge_in_warp(Block::lane() < warps ? of_warps[Block::lane()] : Result{});
    if (Block::lane() == 0) of_blocks[Block::rank()] = of_block;
  }

  static LOCKSTEP_DEVICE_INLINE Result merge_in_warp(Result result) {
    const WarpGroup warp{Block::lane(), warp_size};
    LOCKSTEP_UNROLL
    for (int distance = 1; distance < warp_size; distance *= 2)
      result.merge(warp.broadcast(result, warp.member ^ distance));
    return result;
  }
};
#endif

/// The plain form, for devices other than CUDA's.
template <class Reduction>
struct ReduceShare {
  Reduction reduction;
  typename Reduction::Result* of_threads;
  Index threads;

  LOCKSTEP_INLINE void operator()(Index i) const { of_threads[i] = reduction.of_share(i, threads); }
};

/// A host thread is worth waking for `grain` of the `count` items.
template <class Exec, class Reduction>
auto reduce(const Exec& exec, const char* label, Index count, [[maybe_unused]] Index grain,
            const Reduction& reduction) {
  using Result = typename Reduction::Result;
  Result result;
  if constexpr (is_host<Exec>) {
    const Index workers = worker_count(exec, count, grain);
    std::vector<Result> others(workers - 1);
    for_each_worker(exec, label, workers, [&](Index worker) {
      (worker == 0 ? result : others[worker - 1]) = reduction.of_chunk(
          share_begin(count, workers, worker), share_begin(count, workers, worker + 1));
    });
    if constexpr (!is_synchronous<Exec>) exec.fence();
    for (const Result& part : others) result.merge(part);
#ifdef KOKKOS_ENABLE_CUDA
  } else if constexpr (is_cuda<Exec>) {
    using Kernel = ReduceInBlocks<Reduction>;
    const Index most = smaller<Index>(Kernel::min_resident_blocks * multiprocessor_count(exec),
                                      pinned_bytes / sizeof(Result));
    const Index blocks = smaller(divide_up<Index>(count, Kernel::threads), most);
    auto* parts = static_cast<Result*>(pinned_results(exec, label));
    launch_blocks(exec, label, blocks, Kernel::warps * sizeof(Result), Kernel{reduction, parts});
    exec.fence();
    for (Index block = 0; block < blocks; ++block) result.merge(parts[block]);
#endif
  } else {
    const Index threads = smaller<Index>(count, 1 << 16);
    const auto parts = allocate<Result>(exec, label, threads);
    for_each_index(exec, label, threads, ReduceShare<Reduction>{reduction, parts.data(), threads});
    for (const Result& part : download(exec, parts.data(), threads)) result.merge(part);
  }
  return result;
}

constexpr Index no_index = std::numeric_limits<Index>::max();

template <bool Sums, class Term>
struct IntegerReduction {
  Index count;
  Term term;

  struct Result {
    Index value = Sums ? 0 : no_index;

    LOCKSTEP_INLINE void merge(Result other) {
      value = Sums ? value + other.value : smaller(value, other.value);
    }
  };

  Result of_chunk(Index begin, Index end) const { return of_items(begin, end, 1); }
  LOCKSTEP_INLINE Result of_share(Index thread, Index threads) const {
    return of_items(thread, count, threads);
  }

  LOCKSTEP_INLINE Result of_items(Index first, Index end, Index step) const {
    Result result;
    for (Index i = first; i < end; i += step) result.merge({static_cast<Index>(term(i))});
    return result;
  }
};

template <class Exec, class Term>
Index sum_of(const Exec& exec, const char* label, Index count, const Term& term) {
  return reduce(exec, label, count, 2048, IntegerReduction<true, Term>{count, term}).value;
}

/// `no_index` if count is 0.
template <class Exec, class Term>
Index lowest_of(const Exec& exec, const char* label, Index count, const Term& term) {
  return reduce(exec, label, count, 2048, IntegerReduction<false, Term>{count, term}).value;
}

template <class Term>
struct Negated {
  Term term;
  LOCKSTEP_INLINE Index operator()(Index i) const { return -static_cast<Index>(term(i)); }
};

/// At least 0.
template <class Exec, class Term>
Index highest_of(const Exec& exec, const char* label, Index count, const Term& term) {
  return larger<Index>(0, -lowest_of(exec, label, count, Negated<Term>{term}));
}

}  // namespace lockstep::detail
