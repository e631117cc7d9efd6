// The canonical form of a sparse matrix's structure, and its validation.
#pragma once

#include <KokkosSparse_CrsMatrix.hpp>
#include <limits>
#include <string>

#include <lockstep/core/atomics.hpp>
#include <lockstep/core/checks.hpp>
#include <lockstep/core/type_lists.hpp>

namespace lockstep::detail {

template <class Ordinal, class Offset>
struct Pattern {
  Index rows = 0;
  Index columns = 0;
  Index capacity = 0;
  const Offset* row_map = nullptr;
  const Ordinal* entries = nullptr;

  LOCKSTEP_INLINE Index begin(Index row) const { return static_cast<Index>(row_map[row]); }
  LOCKSTEP_INLINE Index end(Index row) const { return static_cast<Index>(row_map[row + 1]); }
  LOCKSTEP_INLINE bool has_valid_range(Index row) const {
    return 0 <= begin(row) && begin(row) <= end(row) && end(row) <= capacity;
  }
};

template <class Exec, class Ordinal, class Offset>
struct OwnedPattern {
  Index columns = 0;
  Array<Offset, Exec> row_map;
  Array<Ordinal, Exec> entries;

  Pattern<Ordinal, Offset> view() const {
    return {static_cast<Index>(row_map.size()) - 1, columns, static_cast<Index>(entries.size()),
            row_map.data(), entries.data()};
  }
};

template <class T>
inline constexpr bool is_crs = false;
template <class Scalar, class Ordinal, class Device, class Traits, class Offset>
inline constexpr bool is_crs<KokkosSparse::CrsMatrix<Scalar, Ordinal, Device, Traits, Offset>> =
    true;

/// Whether Crs is a CrsMatrix that Exec can access.
template <class Exec, class Crs>
constexpr bool is_crs_input() {
  if constexpr (is_crs<Crs>) {
    return is_input<Exec, typename Crs::values_type, 1>();
  } else {
    return false;
  }
}

template <class Crs>
using ScalarOf = typename Crs::non_const_value_type;
template <class Crs>
using OrdinalOf = typename Crs::non_const_ordinal_type;
template <class Crs>
using OffsetOf = typename Crs::non_const_size_type;

template <class Crs>
Pattern<OrdinalOf<Crs>, OffsetOf<Crs>> pattern_of(const Crs& a) {
  return {a.numRows(), a.numCols(), static_cast<Index>(a.graph.entries.size()),
          a.graph.row_map.data(), a.graph.entries.data()};
}

template <class Crs>
void require_value_for_each_entry(const char* function, const Crs& a) {
  require_extents(function, "the matrix's values", a.values,
                  {static_cast<Index>(a.graph.entries.size())}, "to match its entries");
}

template <class Ordinal, class Offset>
void require_square_part(const char* function, const Pattern<Ordinal, Offset>& a) {
  if (a.columns < a.rows) {
    reject(function, "A has " + std::to_string(a.rows) + " rows but only " +
                         std::to_string(a.columns) + " columns");
  }
}

constexpr Index no_index = std::numeric_limits<Index>::max();

/// Throws unless every row lies within the entries, and every entry within the columns. Blocks.
template <class Exec, class Ordinal, class Offset>
void validate(const Exec& exec, const char* function, Pattern<Ordinal, Offset> a) {
  const auto storage = allocate_filled(exec, "lockstep::validate::first_fault", 1, no_index);
  // A faulty row, or the number of rows plus a faulty entry's position.
  Index* first_fault = storage.data();
  for_each_index(
      exec, "lockstep::validate::rows", a.rows, KOKKOS_LAMBDA(Index row) {
        if (!a.has_valid_range(row)) return lower_to(first_fault, row);
        for (Index p = a.begin(row); p < a.end(row); ++p) {
          if (a.entries[p] < 0 || a.entries[p] >= a.columns)
            return lower_to(first_fault, a.rows + p);
        }
      });
  const Index fault = read_on_host(exec, first_fault);
  if (fault == no_index) return;
  if (fault < a.rows) {
    reject(function, "the row map is malformed: row " + std::to_string(fault) + " runs from " +
                         std::to_string(read_on_host(exec, a.row_map + fault)) + " to " +
                         std::to_string(read_on_host(exec, a.row_map + fault + 1)) + " of " +
                         std::to_string(a.capacity) + " entries");
  }
  reject(function, "entry " + std::to_string(fault - a.rows) + " has column " +
                       std::to_string(read_on_host(exec, a.entries + (fault - a.rows))) +
                       ", but the matrix has " + std::to_string(a.columns) + " columns");
}

#define LOCKSTEP_VALIDATE_INSTANCE(keyword, Exec, Ordinal, Offset) \
  keyword void validate(const Exec&, const char*, Pattern<Ordinal, Offset>);
#define LOCKSTEP_VALIDATE_INSTANCES(...) \
  LOCKSTEP_FOR_EACH_INDEX_PAIR(LOCKSTEP_VALIDATE_INSTANCE, __VA_ARGS__)
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_VALIDATE_INSTANCES, extern template)

}  // namespace lockstep::detail
