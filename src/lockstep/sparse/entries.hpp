// Loops over all entries of a pattern, balanced however long its rows are.
#pragma once

#include <lockstep/core/atomics.hpp>
#include <lockstep/sparse/pattern.hpp>
#include <lockstep/sparse/row_search.hpp>

namespace lockstep::detail {

/// Consecutive ranges of [0, capacity), without what they hold.
using Segments = Pattern<int, std::size_t>;

inline Segments segments(Index count, Index capacity, const std::size_t* offsets) {
  return {count, 0, capacity, offsets, nullptr};
}

template <class Rows, class Body>
struct EachEntry {
  static constexpr Index per_thread = 4;
  static constexpr Index stride = 32;

  Rows a;
  Body body;

  LOCKSTEP_INLINE void operator()(Index thread) const {
    Index p = a.begin(0) + thread / stride * stride * per_thread + thread % stride;
    const Index end = smaller(a.begin(a.rows), p + stride * per_thread);
    // The first search is of all rows, and the next ones are near its result.
    for (Index row = 0, reach = a.rows; p < end; p += stride, reach = 2) {
      for (; row + reach < a.rows && a.begin(row + reach) <= p; reach *= 2) row += reach;
      row = first_not_below(a.row_map, row + 1, smaller(row + reach, a.rows), p + 1) - 1;
      body(row, p);
    }
  }
};

/// How many host threads `for_each_entry` uses.
template <class Exec, class Rows>
Index entry_workers(const Exec& exec, const Rows& a) {
  return worker_count(exec, a.rows + a.capacity, 16384);
}

/// Calls body(row, p) for each entry p of each row. One host thread goes in order.
template <class Exec, class Rows, class Body>
void for_each_entry(const Exec& exec, const char* label, const Rows& a, const Body& body) {
  if (a.rows == 0) return;
  if constexpr (is_host<Exec>) {
    const Index workers = entry_workers(exec, a);
    for_each_worker(exec, label, workers, [=](Index worker) {
      const Body local = body;
      const auto first_row = [&](Index w) {
        return first_not_below(a.row_map, 0, a.rows, share_begin(a.capacity, workers, w));
      };
      for (Index row = first_row(worker), last = first_row(worker + 1); row < last; ++row) {
        for (Index p = a.begin(row), end = a.end(row); p < end; ++p) local(row, p);
      }
    });
  } else {
    using Kernel = EachEntry<Rows, Body>;
    const Index strips = divide_up(a.capacity, Kernel::stride * Kernel::per_thread);
    for_each_index(exec, label, strips * Kernel::stride, Kernel{a, body});
  }
}

}  // namespace lockstep::detail
