#pragma once

#include <cstdint>

namespace lockstep {

/// What is colored, and which pairs must differ.
enum class ColoringKind : std::uint8_t {
  /// Columns that share a row.
  columns,
  /// Rows that share a column.
  rows,
  /// Vertices i and j of the square part, if (i, j) or (j, i) is stored.
  distance1,
  /// Such neighbours, and vertices that share one.
  distance2,
};

/// The order in which greedy coloring visits the vertices.
enum class VertexOrder : std::uint8_t {
  /// Blocks of 256 consecutive vertices, by the bit-reversed block number. Neighbouring blocks are
  /// then far apart in the order, so that many vertices can be colored at once.
  scattered_blocks,
  /// 0, 1, 2, ... On a grid or a path this leaves little to do in parallel.
  natural,
  /// By descending degree.
  largest_first,
  /// The reverse of an order in which a vertex of the lowest remaining degree is removed each time.
  smallest_last,
};

struct ColorOptions {
  VertexOrder order = VertexOrder::scattered_blocks;
  /// The caller's promise that (j, i) is stored wherever (i, j) is, which saves finding out.
  bool symmetric = false;
  /// Each pass colors again, from the last color's vertices to the first's. It never adds a color.
  int recolor_passes = 0;
};

/// The colors from `first` on: `count` of them, or by default all.
struct ColorRange {
  static constexpr int all = -1;
  int first = 0;
  int count = all;
};

}  // namespace lockstep
