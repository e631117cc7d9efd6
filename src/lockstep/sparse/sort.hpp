// Sorting within rows, and grouping by a key.
#pragma once

#include <algorithm>

#include <lockstep/sparse/buckets.hpp>

namespace lockstep::detail {

/// Merges sorted runs of each row. Every key counts those that precede it, so a long row has as
/// many threads as keys.
template <class Key>
struct MergeRuns {
  Segments rows;
  Index run;
  Index merged;
  const Key* from;
  Key* to;

  LOCKSTEP_INLINE void operator()(Index row, Index p) const {
    const Index first = rows.begin(row) + ((p - rows.begin(row)) & -merged);
    const Index last = smaller(first + merged, rows.end(row));
    const auto key = static_cast<Index>(from[p]);
    Index place = first;
    for (Index other = first; other < last; other += run) {
      // Equal keys keep their order.
      const Index bound = other < p ? key + 1 : key;
      if (run == 1) {
        place += from[other] < bound ? 1 : 0;
      } else if (other <= p && p < other + run) {
        place += p - other;
      } else {
        place += first_not_below(from, other, smaller(other + run, last), bound) - other;
      }
    }
    to[place] = from[p];
  }
};

/// `spare` has room for all keys on a device, and is not used on the host.
template <class Exec, class Key>
void sort_rows(const Exec& exec, Segments rows, Key* keys, [[maybe_unused]] Key* spare) {
  const char* label = "lockstep::sort_rows";
  if constexpr (is_host<Exec>) {
    for_each_index(exec, label, rows.rows, [=](Index row) {
      if (!std::is_sorted(keys + rows.begin(row), keys + rows.end(row)))
        std::sort(keys + rows.begin(row), keys + rows.end(row));
    });
  } else {
    // Up to here, passes that may be needless cost less than waiting to find out.
    const Index longest = rows.capacity <= 16384 ? rows.capacity : longest_row(exec, rows);
    for (Index run = 1; run < longest;) {
      const Index middle = run == 1 ? 32 : 8 * run;
      for_each_entry(exec, label, rows, MergeRuns<Key>{rows, run, middle, keys, spare});
      run = 8 * middle;
      for_each_entry(exec, label, rows, MergeRuns<Key>{rows, middle, run, spare, keys});
    }
  }
}

struct PlaceMember {
  int* members;
  LOCKSTEP_INLINE void operator()(Index at, Index i) const { members[at] = static_cast<int>(i); }
};

/// Lists 0 to count - 1 by key(i), which is below `groups`, and in ascending order within a group.
/// `starts` has groups + 1 elements. `spare` is as for `sort_rows`.
template <class Exec, class Key>
void group_by_key(const Exec& exec, Index count, const Key& key, Index groups, std::size_t* starts,
                  int* members, int* spare) {
  const char* label = "lockstep::group_by_key";
  // Host threads would only fight over the few cursors.
  const auto each = [&](const auto& step) {
    if constexpr (is_host<Exec>) {
      for_each_worker(exec, label, 1, [=](Index /*worker*/) {
        for (Index i = 0; i < count; ++i) step(i);
      });
    } else {
      for_each_index(exec, label, count, step);
    }
  };
  fill_buckets(exec, label, groups, Cursors<std::size_t>{starts, !is_host<Exec>}, each, key,
               PlaceMember{members});
  if (!is_host<Exec>) sort_rows(exec, segments(groups, count, starts), members, spare);
}

template <class Exec>
LOCKSTEP_LAUNCHER void invert_permutation(const Exec& exec, const int* from, Index size, int* to) {
  for_each_index(
      exec, "lockstep::invert_permutation", size,
      KOKKOS_LAMBDA(Index i) { to[from[i]] = static_cast<int>(i); });
}

}  // namespace lockstep::detail
