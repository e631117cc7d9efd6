// Lays a triangle out for substitution, plain and transposed.
#pragma once

#include <lockstep/sparse/triangular/levels.hpp>
#include <lockstep/sparse/triangular/warp_tasks.hpp>

namespace lockstep::detail {

struct TriangleLayout {
  /// With the diagonal, if it is stored.
  Index entries = 0;
  const int* columns = nullptr;
  Segments levels;
  Sweep plain;
  /// Goes through the same positions the other way.
  Sweep transposed;

  const Sweep& sweep(Transpose transpose) const {
    return transpose == Transpose::no ? plain : transposed;
  }
  std::vector<TaskRequest> task_requests() {
    return {{levels, plain, nullptr, &plain.tasks},
            {levels, transposed, nullptr, &transposed.tasks}};
  }
  Rows stored_rows() const { return {plain.size, plain.size, entries, plain.offsets, columns}; }
};

template <class Exec>
struct OwnedTriangle : TriangleLayout {
  Slab<Exec> storage[2];
};

/// Writes offsets, columns and slots. The last two are one array where rows keep their order.
template <class Exec>
LOCKSTEP_LAUNCHER void store_rows(const Exec& exec, Strict from, const TriangleLayout& layout,
                                  std::size_t* offsets, int* columns, int* slots) {
  const Sweep sweep = layout.plain;
  const int extra = sweep.has_diagonal ? 1 : 0;
  for_each_index(
      exec, "lockstep::triangle::count", sweep.size + 1, KOKKOS_LAMBDA(Index position) {
        offsets[position] = position < sweep.size ? from.size(sweep.row_at(position)) + extra : 0;
      });
  counts_to_offsets(exec, "lockstep::triangle::scan", offsets, sweep.size + 1);
  for_each_entry(
      exec, "lockstep::triangle::store", layout.stored_rows(),
      KOKKOS_LAMBDA(Index position, Index e) {
        const Index row = sweep.row_at(position);
        const Index p = from.begin(row) + e - sweep.begin(position) - (sweep.backward ? extra : 0);
        const bool is_diagonal = p < from.begin(row) || p == from.end(row);
        const int column = is_diagonal ? static_cast<int>(row) : from.columns[p];
        columns[e] = column;
        if (sweep.depth != 0) slots[e] = sweep.positions[column];
      });
}

template <class Exec>
LOCKSTEP_LAUNCHER void store_columns(const Exec& exec, const TriangleLayout& layout,
                                     std::size_t* offsets, int* slots, Index* sources,
                                     Index* spare) {
  const Sweep sweep = layout.plain;
  const Rows rows = layout.stored_rows();
  const auto column_of = KOKKOS_LAMBDA(Index /*position*/, Index e) { return sweep.slots[e]; };
  // One thread that meets the rows in their own order leaves nothing to sort.
  if (sweep.depth == 0 && !cursors_for(exec, rows, offsets).shared) {
    return bucket_entries(
        exec, rows, sweep.size, offsets, column_of, KOKKOS_LAMBDA(Index at, Index row, Index e) {
          slots[at] = static_cast<int>(row);
          sources[at] = e;
        });
  }
  // Each source is first a key to sort by: the row, and the place within it.
  bucket_entries(
      exec, rows, sweep.size, offsets, column_of, KOKKOS_LAMBDA(Index at, Index position, Index e) {
        sources[at] = sweep.row_at(position) << 32 | (e - sweep.begin(position));
      });
  sort_rows(exec, segments(sweep.size, layout.entries, offsets), sources, spare);
  for_each_index(
      exec, "lockstep::transpose::decode", layout.entries, KOKKOS_LAMBDA(Index e) {
        const Index position = sweep.position_of(sources[e] >> 32);
        slots[e] = static_cast<int>(position);
        sources[e] = sweep.begin(position) + (sources[e] & 0xffffffff);
      });
}

struct TriangleKind {
  Triangle triangle;
  bool has_diagonal;
  Relabelling labels;
};

/// It makes no warp tasks. Its last kernels may still be using `from` and `scratch` when it
/// returns.
template <class Exec>
OwnedTriangle<Exec> lay_out_triangle(const Exec& exec, Strict from, Index strict_entries,
                                     TriangleKind kind, const RowOrder<Exec>& order,
                                     Index* scratch) {
  const Index size = from.rows;
  const Index entries = strict_entries + (kind.has_diagonal ? size : 0);
  std::size_t* offsets = nullptr;
  int* columns = nullptr;
  int* slots = nullptr;
  std::size_t* column_offsets = nullptr;
  int* column_slots = nullptr;
  Index* sources = nullptr;
  OwnedTriangle<Exec> result;
  result.storage[0] = order.storage;
  result.storage[1] = allocate_slab(exec, "lockstep::triangle::structure",
                                    {{offsets, size + 1},
                                     {columns, entries},
                                     {slots, order.depth != 0 ? entries : 0},
                                     {column_offsets, size + 1},
                                     {column_slots, entries},
                                     {sources, entries}});
  if (order.depth == 0) slots = columns;
  result.entries = entries;
  result.columns = columns;
  result.levels = segments(order.depth, size, order.level_starts);
  const auto sweep = [&](bool backward, const std::size_t* by, const int* to,
                         const Index* through) {
    return Sweep{size,
                 order.depth,
                 backward,
                 kind.has_diagonal,
                 kind.labels,
                 order.rows,
                 order.positions,
                 by,
                 to,
                 through,
                 {}};
  };
  result.plain = sweep(kind.triangle == Triangle::upper, offsets, slots, nullptr);
  result.transposed =
      sweep(kind.triangle == Triangle::lower, column_offsets, column_slots, sources);
  store_rows(exec, from, result, offsets, columns, slots);
  store_columns(exec, result, column_offsets, column_slots, sources, scratch);
  return result;
}

}  // namespace lockstep::detail
