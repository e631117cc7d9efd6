// A sparse structure without values, for the calls that need none.
#pragma once

#include <cstdint>
#include <limits>
#include <string>

#include <lockstep/sparse/pattern.hpp>

namespace lockstep {

/// Row i has the columns entries(row_map(i)) to entries(row_map(i + 1) - 1).
template <class RowMap, class Entries>
struct Graph {
  /// Has as many columns as rows.
  Graph(const RowMap& row_map_view, const Entries& entries_view)
      : Graph(row_map_view, entries_view, rows_of(row_map_view)) {}

  Graph(const RowMap& row_map_view, const Entries& entries_view, std::int64_t column_count)
      : row_map(row_map_view),
        entries(entries_view),
        rows(rows_of(row_map_view)),
        columns(column_count) {
    if (!row_map.span_is_contiguous() || !entries.span_is_contiguous())
      detail::reject("Graph", "the row map and the entries must be contiguous");
    if (columns < 0) detail::reject("Graph", "the number of columns is " + std::to_string(columns));
  }

  RowMap row_map;
  Entries entries;
  std::int64_t rows;
  std::int64_t columns;

 private:
  static std::int64_t rows_of(const RowMap& map) {
    return map.size() == 0 ? 0 : static_cast<std::int64_t>(map.size()) - 1;
  }
};

namespace detail {

template <class RowMap, class Entries>
inline constexpr bool is_data<Graph<RowMap, Entries>> = true;

template <class RowMap, class Entries>
Pattern<Value<Entries>, Value<RowMap>> pattern_of(const Graph<RowMap, Entries>& a) {
  return {a.rows, a.columns, static_cast<Index>(a.entries.size()), a.row_map.data(),
          a.entries.data()};
}

/// A transpose counts in this type with atomics, which a GPU lacks for narrower ones.
template <class T>
constexpr bool is_offset = std::is_integral_v<T>&& std::numeric_limits<T>::digits >= 31;

/// Whether A is a CrsMatrix or a Graph that Exec can access, and in which memory it is.
template <class Exec, class A, bool = is_crs<A>>
struct Structure {
  static constexpr bool is_valid = false;
  using memory_space = typename Exec::memory_space;
};

template <class Exec, class Crs>
struct Structure<Exec, Crs, true> {
  static constexpr bool is_valid = is_crs_input<Exec, Crs>();
  using memory_space = typename Crs::memory_space;
};

template <class Exec, class RowMap, class Entries>
struct Structure<Exec, Graph<RowMap, Entries>, false> {
  static constexpr bool is_valid = is_input<Exec, RowMap, 1>() && is_input<Exec, Entries, 1>() &&
                                   is_offset<Value<RowMap>> && std::is_integral_v<Value<Entries>>;
  using memory_space = typename Entries::memory_space;
};

}  // namespace detail
}  // namespace lockstep
