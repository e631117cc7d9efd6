// The canonical form of a sparse matrix's structure, and its validation.
#pragma once

#include <KokkosSparse_CrsMatrix.hpp>
#include <limits>
#include <string>

#include <lockstep/core/checks.hpp>
#include <lockstep/core/launcher.hpp>
#include <lockstep/core/reduce.hpp>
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
  LOCKSTEP_INLINE bool is_in_a_row(Index p) const { return begin(0) <= p && p < begin(rows); }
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

/// The most that an index type can count.
template <class T>
constexpr std::int64_t count_limit = static_cast<std::int64_t>(smaller<std::uint64_t>(
    std::numeric_limits<T>::max(), std::numeric_limits<std::int64_t>::max()));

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

template <class Scalar, class Ordinal, class Device, class Traits, class Offset>
inline constexpr bool is_data<KokkosSparse::CrsMatrix<Scalar, Ordinal, Device, Traits, Offset>> =
    true;

/// Stand-ins for wrong types, so that a failed static_assert is the only error.
template <class Crs>
using AsCrs = std::conditional_t<
    is_crs<Crs>, Crs,
    KokkosSparse::CrsMatrix<double, int, Kokkos::DefaultExecutionSpace::device_type, void, int>>;
template <class Exec>
using AsSpace = std::conditional_t<is_execution_space<Exec>, Exec, Kokkos::DefaultExecutionSpace>;

template <class Crs>
using ScalarOf = typename AsCrs<Crs>::non_const_value_type;
template <class Crs>
using OrdinalOf = typename AsCrs<Crs>::non_const_ordinal_type;
template <class Crs>
using OffsetOf = typename AsCrs<Crs>::non_const_size_type;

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

/// Factors and colorings number their rows with `int`, whatever the caller's index types are.
inline void require_countable_by_int(const char* function, Index count, const char* things) {
  constexpr Index limit = std::numeric_limits<int>::max() - 1;
  if (count <= limit) return;
  reject(function, "A has " + std::to_string(count) + " " + things + "; the limit is " +
                       std::to_string(limit));
}

inline void require_not_negative(const char* function, const char* name, int value) {
  if (value < 0)
    reject(function, std::string(name) + " is " + std::to_string(value) + ", which is negative");
}

template <class Exec, class Ordinal, class Offset>
LOCKSTEP_LAUNCHER Index longest_row(const Exec& exec, Pattern<Ordinal, Offset> a) {
  return highest_of(
      exec, "lockstep::longest_row", a.rows,
      KOKKOS_LAMBDA(Index row) { return a.end(row) - a.begin(row); });
}

/// Settles the usual case on the host, in loops that vectorize.
template <class Exec, class Ordinal, class Offset>
bool is_plainly_valid(const Exec& exec, Pattern<Ordinal, Offset> a) {
  using Unsigned = std::make_unsigned_t<Ordinal>;
  const auto columns = static_cast<Unsigned>(smaller<Index>(a.columns, count_limit<Ordinal>));
  const Index workers = worker_count(exec, a.rows + a.capacity, 65536);
  Index faults = 0;
  for_each_worker(exec, "lockstep::validate", workers, [&](Index worker) {
    Unsigned found =
        worker == 0 && (a.begin(0) < 0 || static_cast<std::uint64_t>(a.row_map[a.rows]) >
                                              static_cast<std::uint64_t>(a.capacity))
            ? 1
            : 0;
    const Index last_row = share_begin(a.rows, workers, worker + 1);
    for (Index row = share_begin(a.rows, workers, worker); row < last_row; ++row)
      found |= a.row_map[row] > a.row_map[row + 1] ? 1 : 0;
    const Index last = share_begin(a.capacity, workers, worker + 1);
    for (Index p = share_begin(a.capacity, workers, worker); p < last; ++p)
      found |= static_cast<Unsigned>(a.entries[p]) >= columns ? 1 : 0;
    fetch_add(&faults, static_cast<Index>(found));
  });
  exec.fence();
  return faults == 0;
}

/// A faulty row, or the number of rows plus a faulty entry's position, or `no_index`.
template <class Exec, class Ordinal, class Offset>
LOCKSTEP_LAUNCHER Index first_fault(const Exec& exec, Pattern<Ordinal, Offset> a) {
  if (a.rows == 0) return no_index;
  if constexpr (is_host<Exec>) {
    if (is_plainly_valid(exec, a)) return no_index;
  }
  return lowest_of(
      exec, "lockstep::validate", larger(a.rows, a.capacity), KOKKOS_LAMBDA(Index i) {
        if (i < a.rows && !a.has_valid_range(i)) return i;
        // A negative one is beyond any limit as an unsigned number.
        const bool is_stray = i < a.capacity && static_cast<std::uint64_t>(a.entries[i]) >=
                                                    static_cast<std::uint64_t>(a.columns);
        return is_stray && a.is_in_a_row(i) ? a.rows + i : no_index;
      });
}

/// Throws unless every row lies within the entries, and every entry within the columns. Blocks.
template <class Exec, class Ordinal, class Offset>
void validate(const Exec& exec, const char* function, Pattern<Ordinal, Offset> a) {
  const Index fault = first_fault(exec, a);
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
