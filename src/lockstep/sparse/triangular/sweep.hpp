// The structure of one substitution. Rows are stored at positions that are sorted by level, so that
// going through the positions in one direction meets each row after all that it needs.
#pragma once

#include <cstdint>

#include <lockstep/sparse/triangular/tidy.hpp>

namespace lockstep::detail {

/// Rows of one level for one CUDA warp, which gives each 2^shape lanes.
struct alignas(16) WarpTask {
  /// Something that is finished a few levels earlier, or -1. Until then the warp polls only that,
  /// so that warps far from their turn do not crowd the cache.
  Index gate;
  int first_position;
  std::int16_t rows;
  std::int16_t shape;
};

struct WarpTasks {
  const WarpTask* data = nullptr;
  Index count = 0;
};

/// The entries of a row, from the farthest from the diagonal to the nearest, which is usually the
/// last to be ready. A stored diagonal follows them.
struct Terms {
  Index first;
  Index step;
  int count;

  LOCKSTEP_INLINE Index operator[](Index i) const { return first + i * step; }
};

struct Sweep {
  Index size = 0;
  /// The number of levels, or 0 where the rows are in their own order, for one host thread.
  Index depth = 0;
  /// Whether it starts from the last position, as in an upper triangle.
  bool backward = false;
  bool has_diagonal = false;
  Relabelling labels;
  const int* rows = nullptr;
  const int* positions = nullptr;

  /// By position. The entries of a row ascend.
  const std::size_t* offsets = nullptr;
  /// The position of each entry's unknown.
  const int* slots = nullptr;
  /// Where each entry's value is, in a transposed sweep. Otherwise null.
  const Index* sources = nullptr;
  WarpTasks tasks;

  LOCKSTEP_INLINE Index row_at(Index position) const {
    return depth != 0 ? rows[position] : position;
  }
  LOCKSTEP_INLINE Index position_of(Index row) const { return depth != 0 ? positions[row] : row; }
  LOCKSTEP_INLINE Index begin(Index position) const {
    return static_cast<Index>(offsets[position]);
  }
  LOCKSTEP_INLINE Index end(Index position) const { return begin(position + 1); }

  LOCKSTEP_INLINE Terms terms(Index position) const {
    const int count = static_cast<int>(end(position) - begin(position)) - (has_diagonal ? 1 : 0);
    return backward ? Terms{end(position) - 1, -1, count} : Terms{begin(position), 1, count};
  }

  /// A row that this one needs through a chain of `steps` others, late in the sweep, or -1.
  LOCKSTEP_INLINE Index ancestor(Index position, int steps) const {
    for (; steps > 0 && position >= 0; --steps) {
      const Terms needs = terms(position);
      position = -1;
      for (int i = larger(needs.count - 8, 0); i < needs.count; ++i) {
        const Index slot = slots[needs[i]];
        if (position < 0 || (slot < position) == backward) position = slot;
      }
    }
    return position;
  }
};

}  // namespace lockstep::detail
