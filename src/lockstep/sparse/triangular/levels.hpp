// Sorts a triangle's rows by level, which is one more than the highest level of the rows that a row
// needs. Levels affect speed, and never results.
#pragma once

#include <lockstep/core/in_order.hpp>

#include <lockstep/sparse/triangular/options.hpp>
#include <lockstep/sparse/triangular/sweep.hpp>

namespace lockstep::detail {

/// Levels count from 1, and 0 is one not yet known.
template <int Batch>
struct LevelTasks {
  Strict triangle;
  bool backward;
  int* levels;

  struct State {
    Index row;
    Terms needs;
    int level;
    /// The one row to poll, or -1.
    int awaited;
  };

  LOCKSTEP_INLINE State start(Index i) const {
    const Index row = backward ? triangle.rows - 1 - i : i;
    const Index first = backward ? triangle.end(row) - 1 : triangle.begin(row);
    return {row, {first, backward ? -1 : 1, static_cast<int>(triangle.size(row))}, 0, -1};
  }

  LOCKSTEP_INLINE bool advance(State& state) const {
    Terms& needs = state.needs;
    const auto take = [&](int level) {
      state.level = larger(state.level, level);
      needs.first += needs.step;
      --needs.count;
    };
    if (state.awaited >= 0) {
      const int level = load_relaxed(levels + state.awaited);
      if (level == 0) return false;
      take(level);
    }
    while (needs.count > 0) {
      int seen[Batch];
      LOCKSTEP_UNROLL
      for (int i = 0; i < Batch; ++i)
        seen[i] = i < needs.count ? load_relaxed(levels + triangle.columns[needs[i]]) : 0;
      LOCKSTEP_UNROLL
      for (int i = 0; i < Batch; ++i) {
        if (needs.count == 0) break;
        if (seen[i] == 0) {
          state.awaited = triangle.columns[needs.first];
          return false;
        }
        take(seen[i]);
      }
    }
    store_relaxed(levels + state.row, state.level + 1);
    return true;
  }
};

template <class Exec>
struct RowOrder {
  Slab<Exec> storage;
  /// 0 where the rows keep their own order, and the arrays are null.
  Index depth = 0;
  std::size_t* level_starts = nullptr;
  int* rows = nullptr;
  int* positions = nullptr;
};

/// For the analysis of triangles with up to `entries` off the diagonal.
template <class Exec>
Scratch borrow_analysis_scratch(const Exec& exec, Index rows, Index entries, Index*& scratch) {
  const Index words = is_host<Exec> ? rows / 2 + 2 : rows + entries + 2;
  return borrow_slab(exec, "lockstep::triangle::scratch", {{scratch, words}});
}

inline int* levels_in(Index* scratch) { return reinterpret_cast<int*>(scratch + 1); }

/// An upper triangle's first level comes last. It leaves the levels in `scratch`. Blocks.
template <class Exec>
LOCKSTEP_LAUNCHER RowOrder<Exec> order_rows(const Exec& exec, Strict from, Index entries,
                                            Triangle triangle, Relabelling labels, Index* scratch) {
  const Index size = from.rows;
  const bool backward = triangle == Triangle::upper;
  // One host thread is fastest with the rows in their own order, and so are narrow levels.
  const bool needs_levels = !is_host<Exec> || labels.new_of_old != nullptr;
  if (size == 0 || (!needs_levels && worker_count(exec, size + entries, 16384) == 1)) return {};

  int* levels = levels_in(scratch);
  fill(exec, "lockstep::levels::clear", levels, size, 0);
  // A GPU thread overlaps several loads.
  run_in_order(exec, "lockstep::levels::find", size, scratch,
               LevelTasks < is_host<Exec> ? 1 : 4 > {from, backward, levels});
  const Index depth = highest_of(
      exec, "lockstep::levels::depth", size, KOKKOS_LAMBDA(Index row) { return levels[row]; });
  if (!needs_levels && size + entries < 384 * depth) return {};

  RowOrder<Exec> order;
  order.depth = depth;
  order.storage =
      allocate_slab(exec, "lockstep::levels::order",
                    {{order.level_starts, depth + 1}, {order.rows, size}, {order.positions, size}});
  group_by_key(
      exec, size,
      KOKKOS_LAMBDA(Index row) { return backward ? depth - levels[row] : levels[row] - 1; }, depth,
      order.level_starts, order.rows, order.positions);
  invert_permutation(exec, order.rows, size, order.positions);
  return order;
}

/// Whether the levels of L that `scratch` holds also suit U in reverse, as with a symmetric
/// pattern.
template <class Exec>
LOCKSTEP_LAUNCHER bool suits_in_reverse(const Exec& exec, Strict upper, Index* scratch) {
  const int* levels = levels_in(scratch);
  // On a device, several threads share a row.
  constexpr Index threads = is_host<Exec> ? 1 : 8;
  const auto misfits = KOKKOS_LAMBDA(Index i) {
    const Index row = i / threads;
    int count = 0;
    for (Index p = upper.begin(row) + i % threads; p < upper.end(row); p += threads)
      count += levels[upper.columns[p]] <= levels[row] ? 1 : 0;
    return count;
  };
  return sum_of(exec, "lockstep::levels::check_reverse", threads * upper.rows, misfits) == 0;
}

}  // namespace lockstep::detail
