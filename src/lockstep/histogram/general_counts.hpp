// Counts for any source.
#pragma once

#include <cstdint>

#include <lockstep/core/atomics.hpp>
#include <lockstep/histogram/destination.hpp>
#include <lockstep/histogram/scatter.hpp>

namespace lockstep::detail {

template <class Count, class Tally>
struct CountMerger {
  using Cell = std::uint32_t;
  Destination<Count, Tally> destination;

  static LOCKSTEP_INLINE Cell value(Index /*i*/, int /*slot*/) { return 1; }
  static LOCKSTEP_INLINE void merge(Cell& cell, Cell more) { cell += more; }
  static LOCKSTEP_INLINE void merge_shared(Cell* cell, Cell more) { fetch_add(cell, more); }

  LOCKSTEP_INLINE void publish(int slot, Cell cell, bool is_shared) const {
    destination.with(slot, [=](int /*slot*/, auto& total) {
      using Total = std::decay_t<decltype(total)>;
      is_shared ? fetch_add<Total>(&total, cell) : total += static_cast<Total>(cell);
    });
  }
};

struct ClearCount {
  template <class Total>
  LOCKSTEP_INLINE void operator()(Index /*slot*/, Total& total) const {
    total = 0;
  }
};

#ifdef KOKKOS_ENABLE_CUDA
template <class Source, class Count, class Tally>
struct CountInOneBlock {
  static constexpr int threads = scatter_threads;
  static constexpr int min_resident_blocks = 1;
  Source source;
  CountMerger<Count, Tally> merger;
  int to_clear;

  LOCKSTEP_DEVICE_INLINE void operator()() const {
    for_each_in_block(to_clear, WriteSlot<Count, Tally, ClearCount>{merger.destination, {}});
    publish_in_block(source, merger);
  }
};
#endif

template <class Exec, class Source, class Count, class Tally>
void count_source(const Exec& exec, const Source& source,
                  const Destination<Count, Tally>& destination, bool accumulate) {
  const CountMerger<Count, Tally> merger{destination};
  const int to_clear = accumulate ? 0 : source.slots();
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (is_cuda<Exec>) {
    if (suits_one_block(source))
      return launch_blocks(exec, "lockstep::histogram::count", 1, 0,
                           CountInOneBlock<Source, Count, Tally>{source, merger, to_clear});
  }
#endif
  write_slots(exec, "lockstep::histogram::clear", to_clear, destination, ClearCount{});
  scatter(exec, "lockstep::histogram::count", source, merger);
}

}  // namespace lockstep::detail
