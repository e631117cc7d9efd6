#pragma once

#include <lockstep/core/scan.hpp>
#include <lockstep/sparse/pattern.hpp>

namespace lockstep::detail {

/// The rows that hold each of the first `columns` columns, in no defined order.
template <class Exec, class Ordinal, class Offset>
OwnedPattern<Exec, Ordinal, Offset> transpose_pattern(const Exec& exec, Pattern<Ordinal, Offset> a,
                                                      Index columns) {
  OwnedPattern<Exec, Ordinal, Offset> result{
      a.rows, allocate_filled(exec, "lockstep::transpose::row_map", columns + 1, Offset{0}),
      allocate<Ordinal>(exec, "lockstep::transpose::entries", a.capacity)};
  // Each column's start serves as the cursor one place up, and so ends as the next one's start.
  Offset* cursors = result.row_map.data() + 1;
  Ordinal* entries = result.entries.data();
  for_each_index(
      exec, "lockstep::transpose::count", a.rows, KOKKOS_LAMBDA(Index row) {
        for (Index p = a.begin(row); p < a.end(row); ++p) {
          if (a.entries[p] < columns) fetch_add<Offset>(cursors + a.entries[p], 1);
        }
      });
  counts_to_offsets(exec, "lockstep::transpose::scan", cursors, columns);
  for_each_index(
      exec, "lockstep::transpose::fill", a.rows, KOKKOS_LAMBDA(Index row) {
        for (Index p = a.begin(row); p < a.end(row); ++p) {
          if (a.entries[p] < columns) {
            entries[fetch_add<Offset>(cursors + a.entries[p], 1)] = static_cast<Ordinal>(row);
          }
        }
      });
  return result;
}

}  // namespace lockstep::detail
