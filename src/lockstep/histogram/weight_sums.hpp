// Chooses how to sum weights. All ways give the same bits.
#pragma once

#include <lockstep/core/scratch.hpp>
#include <lockstep/histogram/destination.hpp>
#include <lockstep/histogram/fixed_sums.hpp>
#include <lockstep/histogram/scatter.hpp>
#include <lockstep/histogram/split_sums.hpp>

namespace lockstep::detail {

template <class Round>
struct WriteSum {
  Round round;
  bool accumulate;

  template <class T>
  LOCKSTEP_INLINE void operator()(Index slot, T& total) const {
    const T sum = round(slot);
    total = accumulate ? (admit(sum) + total)[0] : sum;
  }
};

constexpr std::size_t bytes_a_sum = sizeof(Uint128) + sizeof(int);

#ifdef KOKKOS_ENABLE_CUDA
/// All steps, in shared memory.
template <class Source, class W, class T>
struct SumInOneBlock {
  static constexpr int threads = scatter_threads;
  static constexpr int min_resident_blocks = 1;
  Source source;
  Pixels<W> weights;
  Destination<T, T> destination;
  bool accumulate;

  LOCKSTEP_DEVICE_INLINE void operator()() const {
    const int slots = source.slots();
    Uint128* sums = Block::shared<Uint128>();
    int* scales = reinterpret_cast<int*>(sums + slots);
    for_each_in_block(slots, ClearSums{scales, sums});
    publish_in_block(source, ScaleMerger<W>{weights, scales});
    publish_in_block(source, SumMerger<W>{weights, scales, sums});
    for_each_in_block(
        slots, WriteSlot<T, T, WriteSum<RoundSums<T>>>{destination, {{scales, sums}, accumulate}});
  }
};
#endif

struct ShareWithNone {
  template <class Exec, class Cell>
  void operator()(const Exec& /*exec*/, Cell* /*cells*/, Index /*count*/) const {}
};

/// After each pass, share(exec, cells, count) may merge the cells with those of other processes.
template <class Exec, class Source, class W, class T, class Share = ShareWithNone>
void sum_weights(const Exec& exec, const Source& source, const Pixels<W>& weights,
                 const Destination<T, T>& destination, bool accumulate, const Share& share = {}) {
  constexpr bool is_alone = std::is_same_v<Share, ShareWithNone>;
  const char* label = "lockstep::weighted_histogram::add";
  const Index slots = source.slots();
  const std::size_t bytes = slots * bytes_a_sum;
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (is_cuda<Exec> && is_alone) {
    if (suits_one_block(source) && bytes <= max_shared_bytes(exec)) {
      return launch_blocks(exec, label, 1, bytes,
                           SumInOneBlock<Source, W, T>{source, weights, destination, accumulate});
    }
  }
#endif
  const Scratch memory = allocate_scratch(exec, "lockstep::weighted_histogram::sums", bytes);
  auto* sums = reinterpret_cast<Uint128*>(memory.get());
  int* scales = reinterpret_cast<int*>(sums + slots);
  const auto clear = [&](int scale) {
    for_each_index(exec, "lockstep::weighted_histogram::clear", slots,
                   ClearSums{scales, sums, scale});
  };
  const auto write = [&](auto round) {
    write_slots(exec, "lockstep::weighted_histogram::round", slots, destination,
                WriteSum<decltype(round)>{round, accumulate});
  };
  if constexpr (is_synchronous<Exec> && is_alone) {
    const Split split = plan_split(exec, weights);
    const Index workers = worker_count(exec, source.size(), scatter_grain);
    if (workers == 1 && source.size() <= split.capacity) {
      auto* cells = reinterpret_cast<TwoDoubles*>(memory.get());
      for_each_worker(exec, label, 1, [&](Index /*worker*/) {
        add_split(source, weights, split, 0, source.size(), cells);
      });
      return write(RoundSplitSums<T>{cells});
    }
    if (suits_private_cells(slots, sizeof(TwoDoubles),
                            smaller(source.size() / workers, split.capacity))) {
      clear(scale_below(split.top));
      for_each_chunk(exec, label, source.size(), scatter_grain, [&](Index begin, Index end) {
        add_split_to_fixed(source, weights, split, begin, end, sums, workers > 1);
      });
      return write(RoundSums<T>{scales, sums});
    }
  }
  clear(0);
  scatter(exec, "lockstep::weighted_histogram::find_scales", source,
          ScaleMerger<W>{weights, scales});
  share(exec, scales, slots);
  scatter(exec, label, source, SumMerger<W>{weights, scales, sums});
  share(exec, sums, slots);
  write(RoundSums<T>{scales, sums});
}

}  // namespace lockstep::detail
