// Copies one factor out as a matrix of its own.
#pragma once

#include <lockstep/sparse/ilu_pattern.hpp>

namespace lockstep::detail {

/// L is without its diagonal, and U with it.
template <class Ordinal, class Offset>
struct FactorPart {
  FactorPattern<Ordinal, Offset> pattern;
  Triangle triangle;

  LOCKSTEP_INLINE Index begin(Index row) const {
    return triangle == Triangle::lower ? pattern.begin(row) : pattern.diagonal(row);
  }
  LOCKSTEP_INLINE Index end(Index row) const {
    return triangle == Triangle::lower ? pattern.diagonal(row) : pattern.end(row);
  }
};

/// Returns the number of entries.
template <class Exec, class Ordinal, class Offset>
Index export_row_map(const Exec& exec, FactorPart<Ordinal, Offset> part, Offset* row_map) {
  const Index rows = part.pattern.rows;
  for_each_index(
      exec, "lockstep::Ilu::export_counts", rows + 1, KOKKOS_LAMBDA(Index row) {
        row_map[row] = static_cast<Offset>(row < rows ? part.end(row) - part.begin(row) : 0);
      });
  counts_to_offsets(exec, "lockstep::Ilu::export_scan", row_map, rows + 1);
  return static_cast<Index>(read_on_host(exec, row_map + rows));
}

template <class Exec, class T, class Ordinal, class Offset>
void export_entries(const Exec& exec, FactorPart<Ordinal, Offset> part, const T* from,
                    const Offset* row_map, Ordinal* entries, T* values) {
  for_each_index(
      exec, "lockstep::Ilu::export_entries", part.pattern.rows, KOKKOS_LAMBDA(Index row) {
        auto to = static_cast<Index>(row_map[row]);
        for (Index p = part.begin(row); p < part.end(row); ++p, ++to) {
          entries[to] = part.pattern.entries[p];
          values[to] = from[p];
        }
      });
  exec.fence();
}

}  // namespace lockstep::detail
