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

  LOCKSTEP_INLINE void publish(int slot, Cell cell) const {
    destination.with(slot,
                     [=](auto& total) { fetch_add<std::decay_t<decltype(total)>>(&total, cell); });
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
  for_each_index(exec, "lockstep::histogram::clear", accumulate ? 0 : source.slots(), merger);
  scatter(exec, "lockstep::histogram::count", source, merger);
}

}  // namespace lockstep::detail
