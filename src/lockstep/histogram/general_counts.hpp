// Counts for any source.
#pragma once

#include <cstdint>

#include <lockstep/core/atomics.hpp>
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
    destination.with(slot, [=](auto& total) {
      using Total = std::decay_t<decltype(total)>;
      is_shared ? fetch_add<Total>(&total, cell) : total += static_cast<Total>(cell);
    });
  }

  /// Clears a slot.
  LOCKSTEP_INLINE void operator()(Index slot) const {
    destination.with(static_cast<int>(slot), [](auto& total) { total = 0; });
  }
};

template <class Exec, class Source, class Count, class Tally>
void count_source(const Exec& exec, const Source& source,
                  const Destination<Count, Tally>& destination, bool accumulate) {
  const CountMerger<Count, Tally> merger{destination};
  const Index to_clear = accumulate ? 0 : source.slots();
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (is_cuda<Exec>) {
    if (suits_one_block(source))
      return launch_blocks(exec, "lockstep::histogram::count", 1, 0,
                           clear_and_scatter(to_clear, merger, source, merger));
  }
#endif
  for_each_index(exec, "lockstep::histogram::clear", to_clear, merger);
  scatter(exec, "lockstep::histogram::count", source, merger);
}

}  // namespace lockstep::detail
