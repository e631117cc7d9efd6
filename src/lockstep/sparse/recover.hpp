// From a column coloring to the seed matrix V, and from J V back to J.
#pragma once

#include <lockstep/sparse/pattern.hpp>

namespace lockstep::detail {

template <class T>
struct WriteSeed {
  const int* colors;
  Strided<T, 2> seed;

  LOCKSTEP_INLINE void operator()(Index i) const {
    // Neighbouring threads write neighbouring entries.
    const bool by_columns = seed.strides[0] < seed.strides[1];
    const Index column = by_columns ? i % seed.extents[0] : i / seed.extents[1];
    const Index color = by_columns ? i / seed.extents[0] : i % seed.extents[1];
    seed(column, color) = colors[column] == color ? T(1) : T(0);
  }
};

template <class Exec, class T>
void write_seed(const Exec& exec, const int* colors, Strided<T, 2> seed) {
  for_each_index(exec, "lockstep::seed_matrix::write", seed.size(), WriteSeed<T>{colors, seed});
}

/// Returns the position of each row's first entry of each color, in a rows x colors table. Throws
/// if two different columns of a row have one color. Blocks.
template <class Exec, class Ordinal, class Offset>
Array<Offset, Exec> first_of_each_color(const Exec& exec, Pattern<Ordinal, Offset> j,
                                        const int* colors, Index count) {
  auto table = allocate<Offset>(exec, "lockstep::reconstruct::first_of_color", j.rows * count);
  const auto storage = allocate_filled(exec, "lockstep::reconstruct::first_clash", 1, no_index);
  Offset* first = table.data();
  Index* first_clash = storage.data();
  for_each_index(
      exec, "lockstep::reconstruct::match", j.rows, KOKKOS_LAMBDA(Index row) {
        for (Index p = j.end(row) - 1; p >= j.begin(row); --p) {
          first[row * count + colors[j.entries[p]]] = static_cast<Offset>(p);
        }
        for (Index p = j.begin(row); p < j.end(row); ++p) {
          if (j.entries[first[row * count + colors[j.entries[p]]]] != j.entries[p])
            lower_to(first_clash, row);
        }
      });
  const Index clash = read_on_host(exec, first_clash);
  if (clash != no_index) {
    reject("reconstruct",
           "two columns in row " + std::to_string(clash) +
               " of J have one color; the coloring must be color_columns of J's pattern");
  }
  return table;
}

template <class Exec, class T, class Ordinal, class Offset>
void recover_values(const Exec& exec, const int* colors, Strided<const T, 2> product,
                    Pattern<Ordinal, Offset> j, T* values) {
  const Index count = product.extents[1];
  const auto table = first_of_each_color(exec, j, colors, count);
  const Offset* first = table.data();
  for_each_index(
      exec, "lockstep::reconstruct::copy", j.rows, KOKKOS_LAMBDA(Index row) {
        for (Index p = j.begin(row); p < j.end(row); ++p) {
          const int color = colors[j.entries[p]];
          // The product holds the sum of duplicates, which the first of them gets.
          values[p] =
              static_cast<Index>(first[row * count + color]) == p ? product(row, color) : T(0);
        }
      });
  exec.fence();
}

}  // namespace lockstep::detail
