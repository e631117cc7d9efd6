// From a coloring to the seed matrix V, and from J V or its like for rows back to J.
#pragma once

#include <lockstep/sparse/coloring/options.hpp>
#include <lockstep/sparse/entries.hpp>

namespace lockstep::detail {

template <class T>
struct WriteSeed {
  const int* colors;
  int first_color;
  Index block;
  Strided<T, 2> seed;

  LOCKSTEP_INLINE void operator()(Index i) const {
    // Neighbouring threads write neighbouring entries.
    const bool by_columns = seed.strides[0] < seed.strides[1];
    const Index row = by_columns ? i % seed.extents[0] : i / seed.extents[1];
    const Index column = by_columns ? i / seed.extents[0] : i % seed.extents[1];
    const Index chosen = block == 1 ? colors[row] - first_color
                                    : (colors[row / block] - first_color) * block + row % block;
    seed(row, column) = column == chosen ? T(1) : T(0);
  }
};

template <class Exec, class T>
void write_seed(const Exec& exec, const int* colors, int first_color, Index block,
                Strided<T, 2> seed) {
  for_each_index(exec, "lockstep::seed_matrix::write", seed.size(),
                 WriteSeed<T>{colors, first_color, block, seed});
}

/// Where in the product an entry of J is.
template <class Ordinal, class Offset>
struct Compression {
  Pattern<Ordinal, Offset> j;
  bool by_rows;
  const int* colors;
  ColorRange range;

  /// The product's row and column, in blocks. The column is out of range for another color.
  LOCKSTEP_INLINE Index line(Index row, Index p) const {
    return by_rows ? static_cast<Index>(j.entries[p]) : row;
  }
  LOCKSTEP_INLINE Index slot(Index row, Index p) const {
    return colors[by_rows ? row : static_cast<Index>(j.entries[p])] - Index{range.first};
  }
  LOCKSTEP_INLINE bool is_chosen(Index row, Index p) const {
    return static_cast<std::uint64_t>(slot(row, p)) < static_cast<std::uint64_t>(range.count);
  }
  LOCKSTEP_INLINE Index cell(Index row, Index p) const {
    return line(row, p) * range.count + slot(row, p);
  }
};

template <class Ordinal, class Offset>
Compression<Ordinal, Offset> compression(Pattern<Ordinal, Offset> j, bool by_rows,
                                         const int* colors, ColorRange range) {
  return {j, by_rows, colors, range};
}

/// The first entry of J in each cell of the product. Throws if two at different places of J share a
/// cell. Blocks.
template <class Exec, class Ordinal, class Offset>
LOCKSTEP_LAUNCHER Array<Index, Exec> first_entries(const Exec& exec,
                                                   Compression<Ordinal, Offset> map) {
  const auto j = map.j;
  const Index cells = (map.by_rows ? j.columns : j.rows) * map.range.count;
  auto table = allocate_filled(exec, "lockstep::reconstruct::first_entries", cells + 1, no_index);
  Index* first = table.data();
  // A host thread has whole rows.
  const bool is_shared = !is_host<Exec> || (map.by_rows && entry_workers(exec, j) > 1);
  for_each_entry(
      exec, "lockstep::reconstruct::claim", j, KOKKOS_LAMBDA(Index row, Index p) {
        if (!map.is_chosen(row, p)) return;
        Index& owner = first[map.cell(row, p)];
        if (is_shared) return lower_to(&owner, p);
        owner = smaller(owner, p);
      });
  for_each_entry(
      exec, "lockstep::reconstruct::check", j, KOKKOS_LAMBDA(Index row, Index p) {
        if (!map.is_chosen(row, p)) return;
        const Index owner = first[map.cell(row, p)];
        if (owner < j.begin(row) || j.entries[owner] != j.entries[p])
          lower_to(first + cells, map.line(row, p));
      });
  const Index clash = read_on_host(exec, first + cells);
  if (clash == no_index) return table;
  reject("reconstruct", (map.by_rows ? "two rows in column " : "two columns in row ") +
                            std::to_string(clash) +
                            " of J have one color; the coloring must be from color_columns or "
                            "color_rows of J's pattern");
}

/// `values` is (entries, block, block). Blocks.
template <class Exec, class T, class Ordinal, class Offset>
LOCKSTEP_LAUNCHER void recover_values(const Exec& exec, Compression<Ordinal, Offset> map,
                                      Strided<const T, 2> product, Strided<T, 3> values) {
  const auto table = first_entries(exec, map);
  const Index* first = table.data();
  const Index block = values.extents[1];
  for_each_entry(
      exec, "lockstep::reconstruct::copy", map.j, KOKKOS_LAMBDA(Index row, Index p) {
        if (!map.is_chosen(row, p)) return;
        // The product holds the sum of duplicates, which the first of them gets.
        const bool is_first = first[map.cell(row, p)] == p;
        for (Index r = 0; r < block; ++r) {
          for (Index c = 0; c < block; ++c) {
            (map.by_rows ? values(p, c, r) : values(p, r, c)) =
                is_first ? product(map.line(row, p) * block + r, map.slot(row, p) * block + c)
                         : T(0);
          }
        }
      });
  exec.fence();
}

}  // namespace lockstep::detail
