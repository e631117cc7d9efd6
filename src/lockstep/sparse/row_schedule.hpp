// The order in which a triangle's rows are handed to threads. It affects speed, never results.
#pragma once

#include <lockstep/core/in_order.hpp>
#include <lockstep/sparse/ilu_pattern.hpp>

namespace lockstep::detail {

template <class Ordinal>
struct RowOrder {
  Triangle triangle;
  Index size;
  /// Null for the sequential order: down L, or up U.
  const Ordinal* rows;

  LOCKSTEP_INLINE Index operator()(Index i) const {
    if (rows != nullptr) return rows[i];
    return triangle == Triangle::lower ? i : size - 1 - i;
  }

  template <class Exec>
  Index host_workers(const Exec& exec) const {
    return rows == nullptr ? 1 : exec.concurrency();
  }
};

/// A row's level is one more than the highest of the rows that it needs. 0 means not yet known.
template <class Ordinal, class Offset>
struct LevelTasks {
  FactorPattern<Ordinal, Offset> pattern;
  RowOrder<Ordinal> order;
  Ordinal* levels;
  Index* negated_depth;

  struct State {
    Index row;
    Stretch needs;
    Ordinal level;
  };

  LOCKSTEP_INLINE State start(Index i) const {
    return {order(i), off_diagonal(pattern, order.triangle, order(i)), 0};
  }

  LOCKSTEP_INLINE bool advance(State& state) const {
    for (Stretch& needs = state.needs; needs.next != needs.stop; needs.next += needs.step) {
      const Ordinal level = load_relaxed(levels + pattern.entries[needs.next]);
      if (level == 0) return false;
      state.level = larger(state.level, level);
    }
    store_relaxed<Ordinal>(levels + state.row, state.level + 1);
    lower_to(negated_depth, -1 - Index{state.level});
    return true;
  }
};

/// The rows sorted by level, or nothing where one host thread in sequential order is better.
template <class Exec, class Ordinal, class Offset>
Array<Ordinal, Exec> rows_by_level(const Exec& exec, FactorPattern<Ordinal, Offset> pattern,
                                   Triangle triangle) {
  const Index size = pattern.rows;
  if (is_host<Exec> && worker_count(exec, size, 8192) == 1) return {};
  const auto level_storage = allocate_filled(exec, "lockstep::Ilu::levels", size, Ordinal{0});
  const auto scratch = allocate_filled<Exec, Index>(exec, "lockstep::Ilu::scratch", 2, 0);
  Ordinal* levels = level_storage.data();
  run_in_order(
      exec, "lockstep::Ilu::find_levels", size, scratch.data(), 1,
      LevelTasks<Ordinal, Offset>{pattern, {triangle, size, nullptr}, levels, scratch.data() + 1});
  const Index depth = -read_on_host(exec, scratch.data() + 1);
  if (is_host<Exec> && size < 256 * depth) return {};

  const auto cursor_storage =
      allocate_filled(exec, "lockstep::Ilu::level_starts", depth, Ordinal{0});
  auto result = allocate<Ordinal>(exec, "lockstep::Ilu::rows_by_level", size);
  Ordinal* cursors = cursor_storage.data();
  Ordinal* rows = result.data();
  for_each_index(
      exec, "lockstep::Ilu::count_levels", size,
      KOKKOS_LAMBDA(Index row) { fetch_add<Ordinal>(cursors + levels[row] - 1, 1); });
  counts_to_offsets(exec, "lockstep::Ilu::scan_levels", cursors, depth);
  for_each_index(
      exec, "lockstep::Ilu::sort_levels", size, KOKKOS_LAMBDA(Index row) {
        rows[fetch_add<Ordinal>(cursors + levels[row] - 1, 1)] = static_cast<Ordinal>(row);
      });
  exec.fence();
  return result;
}

}  // namespace lockstep::detail
