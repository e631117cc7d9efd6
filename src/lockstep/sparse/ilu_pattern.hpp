// The structure of incomplete factors: L and U together, each row sorted, with its diagonal.
#pragma once

#include <limits>
#include <stdexcept>

#include <lockstep/core/scan.hpp>
#include <lockstep/sparse/pattern.hpp>
#include <lockstep/sparse/row_search.hpp>

namespace lockstep::detail {

template <class Ordinal, class Offset>
struct FactorPattern : Pattern<Ordinal, Offset> {
  const Offset* diagonals;

  LOCKSTEP_INLINE Index diagonal(Index row) const { return static_cast<Index>(diagonals[row]); }
};

/// One row's entries in L or in U, without the diagonal, from the farthest to the nearest. The
/// nearest is usually the last to be ready.
struct Stretch {
  Index next;
  Index stop;
  Index step;
};

enum class Triangle : std::uint8_t { lower, upper };

template <class Ordinal, class Offset>
LOCKSTEP_INLINE Stretch off_diagonal(const FactorPattern<Ordinal, Offset>& pattern,
                                     Triangle triangle, Index row) {
  if (triangle == Triangle::lower) return {pattern.begin(row), pattern.diagonal(row), 1};
  return {pattern.end(row) - 1, pattern.diagonal(row), -1};
}

/// The square part of a valid pattern, sorted, without repeats, and with every diagonal entry.
template <class Exec, class Ordinal, class Offset>
OwnedPattern<Exec, Ordinal, Offset> level_zero_pattern(const Exec& exec,
                                                       Pattern<Ordinal, Offset> a) {
  const auto scratch = allocate<Ordinal>(exec, "lockstep::Ilu::sorted_rows", a.capacity + a.rows);
  const auto starts =
      allocate_filled<Exec, Index>(exec, "lockstep::Ilu::row_starts", a.rows + 1, 0);
  Ordinal* sorted = scratch.data();
  Index* start = starts.data();
  for_each_index(
      exec, "lockstep::Ilu::sort_rows", a.rows, KOKKOS_LAMBDA(Index row) {
        Ordinal* columns = sorted + a.begin(row) + row;
        Index size = 0;
        bool has_diagonal = false;
        for (Index p = a.begin(row); p < a.end(row); ++p) {
          has_diagonal = has_diagonal || a.entries[p] == row;
          if (a.entries[p] < a.rows) columns[size++] = a.entries[p];
        }
        if (!has_diagonal) columns[size++] = static_cast<Ordinal>(row);
        start[row] = sort_unique(columns, size);
      });
  counts_to_offsets(exec, "lockstep::Ilu::scan_rows", start, a.rows + 1);
  const Index total = read_on_host(exec, start + a.rows);
  if (static_cast<std::uint64_t>(total) >
      static_cast<std::uint64_t>(std::numeric_limits<Offset>::max())) {
    throw std::overflow_error("lockstep::Ilu: the factors have " + std::to_string(total) +
                              " entries, more than the matrix's offset type can count");
  }

  OwnedPattern<Exec, Ordinal, Offset> result{
      a.rows, allocate<Offset>(exec, "lockstep::Ilu::row_map", a.rows + 1),
      allocate<Ordinal>(exec, "lockstep::Ilu::entries", total)};
  Offset* row_map = result.row_map.data();
  Ordinal* entries = result.entries.data();
  for_each_index(
      exec, "lockstep::Ilu::compact_rows", a.rows + 1, KOKKOS_LAMBDA(Index row) {
        row_map[row] = static_cast<Offset>(start[row]);
        if (row == a.rows) return;
        const Ordinal* columns = sorted + a.begin(row) + row;
        for (Index p = start[row]; p < start[row + 1]; ++p) entries[p] = *columns++;
      });
  exec.fence();
  return result;
}

template <class Exec, class Ordinal, class Offset>
Array<Offset, Exec> find_diagonals(const Exec& exec, Pattern<Ordinal, Offset> pattern) {
  auto result = allocate<Offset>(exec, "lockstep::Ilu::diagonals", pattern.rows);
  Offset* diagonals = result.data();
  for_each_index(
      exec, "lockstep::Ilu::find_diagonals", pattern.rows, KOKKOS_LAMBDA(Index row) {
        diagonals[row] = static_cast<Offset>(
            first_not_below(pattern.entries, pattern.begin(row), pattern.end(row), row));
      });
  return result;
}

}  // namespace lockstep::detail
