// Copies one factor out as a matrix of its own.
#pragma once

#include <lockstep/sparse/triangular/analysis.hpp>

namespace lockstep::detail {

/// Blocks.
template <class Exec, class T, class Ordinal, class Offset>
LOCKSTEP_LAUNCHER void export_factor(const Exec& exec, const TriangleLayout& triangle,
                                     const T* from, Offset* row_map, Ordinal* entries, T* values) {
  const Sweep sweep = triangle.plain;
  const Rows stored = triangle.stored_rows();
  for_each_index(
      exec, "lockstep::Ilu::export_counts", sweep.size + 1, KOKKOS_LAMBDA(Index row) {
        row_map[row] = 0;
        if (row == sweep.size) return;
        const Index position = sweep.position_of(row);
        row_map[row] = static_cast<Offset>(sweep.end(position) - sweep.begin(position));
      });
  counts_to_offsets(exec, "lockstep::Ilu::export_scan", row_map, sweep.size + 1);
  for_each_entry(
      exec, "lockstep::Ilu::export_entries", stored, KOKKOS_LAMBDA(Index position, Index e) {
        const Index p =
            static_cast<Index>(row_map[sweep.row_at(position)]) + e - sweep.begin(position);
        entries[p] = stored.entries[e];
        values[p] = from[e];
      });
  exec.fence();
}

/// Blocks.
template <class Exec, class Ordinal>
LOCKSTEP_LAUNCHER void export_permutation(const Exec& exec, Relabelling labels, Index size,
                                          Ordinal* old_of_new) {
  for_each_index(
      exec, "lockstep::Ilu::export_permutation", size,
      KOKKOS_LAMBDA(Index row) { old_of_new[row] = static_cast<Ordinal>(labels.to_old(row)); });
  exec.fence();
}

}  // namespace lockstep::detail
