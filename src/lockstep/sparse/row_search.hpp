// Sorting and searching within one row, by one thread.
#pragma once

#include <lockstep/core/launch.hpp>

namespace lockstep::detail {

/// The first position in [begin, end) whose entry is `column` or more.
template <class Ordinal>
LOCKSTEP_INLINE Index first_not_below(const Ordinal* entries, Index begin, Index end,
                                      Index column) {
  while (begin < end) {
    const Index middle = begin + (end - begin) / 2;
    if (entries[middle] < column) {
      begin = middle + 1;
    } else {
      end = middle;
    }
  }
  return begin;
}

/// Puts `value` into the heap whose root is vacant.
template <class Ordinal>
LOCKSTEP_INLINE void sift_down(Ordinal* heap, Index size, Index root, Ordinal value) {
  for (Index child = 2 * root + 1; child < size; root = child, child = 2 * root + 1) {
    if (child + 1 < size && heap[child] < heap[child + 1]) ++child;
    if (heap[child] <= value) break;
    heap[root] = heap[child];
  }
  heap[root] = value;
}

/// Sorts, drops repeats, and returns how many entries remain.
template <class Ordinal>
KOKKOS_INLINE_FUNCTION Index sort_unique(Ordinal* entries, Index size) {
  Index ascending = 1;
  while (ascending < size && entries[ascending - 1] < entries[ascending]) ++ascending;
  if (ascending >= size) return size;

  for (Index root = size / 2 - 1; root >= 0; --root) sift_down(entries, size, root, entries[root]);
  for (Index last = size - 1; last > 0; --last) {
    const Ordinal displaced = entries[last];
    entries[last] = entries[0];
    sift_down(entries, last, 0, displaced);
  }
  Index kept = 1;
  for (Index p = 1; p < size; ++p) {
    if (entries[p] != entries[kept - 1]) entries[kept++] = entries[p];
  }
  return kept;
}

}  // namespace lockstep::detail
