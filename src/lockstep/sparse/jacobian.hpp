// Recovers a sparse Jacobian from its product with a seed matrix. See docs/coloring.md.
#pragma once

#include <string>

#include <lockstep/sparse/coloring.hpp>

namespace lockstep {
namespace detail {

/// With its count made explicit.
inline ColorRange checked(const char* function, ColorRange range, int colors) {
  const Index count = range.count == ColorRange::all ? colors - Index{range.first} : range.count;
  if (range.first < 0 || count < 0 || range.first + count > colors) {
    reject(function, "the range has " + std::to_string(count) + " colors from " +
                         std::to_string(range.first) + " on, but the coloring has " +
                         std::to_string(colors));
  }
  return {range.first, static_cast<int>(count)};
}

}  // namespace detail

/// Sets V(i, c) to 1 if i has the range's color c, and else to 0. If V has b rows for each i, each
/// 1 and 0 becomes a b x b identity or zero block. Does not block.
template <class Exec, class Device, class Seed>
void seed_matrix(const Exec& exec, const Coloring<Device>& coloring, const Seed& v,
                 ColorRange range = {}) {
  using namespace detail;
  constexpr bool good = is_output<Exec, Seed, Value<Seed>, 2>();
  static_assert(good,
                "lockstep::seed_matrix: V must be a rank-2 View, not const, that the execution "
                "space can access");
  if constexpr (good) {
    const char* function = "seed_matrix";
    const Region region(function);
    range = checked(function, range, coloring.count());
    const auto size = static_cast<Index>(coloring.colors().size());
    const Index block = larger<Index>(1, static_cast<Index>(v.extent(0)) / larger<Index>(1, size));
    require_extents(function, "V", v, {size * block, range.count * block},
                    "for the coloring and the range of colors");
    write_seed(exec, colors_of<Exec>(coloring), range.first, block, strided<Value<Seed>, 2>(v));
  }
}

/// Sets the values of J's entries whose color is in the range, from W = J V, or from W = J^T V for
/// a coloring of rows. `values` is (entries), or (entries, b, b) for dense blocks. Blocks.
template <class Exec, class Device, class Product, class A, class Values,
          std::enable_if_t<Kokkos::is_view<Values>::value, int> = 0>
void reconstruct(const Exec& exec, const Coloring<Device>& coloring, const Product& w,
                 const A& structure, const Values& values, ColorRange range = {}) {
  using namespace detail;
  using T = Value<Product>;
  constexpr bool good = is_input<Exec, Product, 2>() &&
                        (is_output<Exec, Values, T, 1>() || is_output<Exec, Values, T, 3>());
  static_assert(good,
                "lockstep::reconstruct: W must be an accessible rank-2 View, and J's values an "
                "accessible View of rank 1 or 3, of the same type and not const");
  if constexpr (good) {
    const char* function = "reconstruct";
    const Region region(function);
    range = checked(function, range, coloring.count());
    const bool by_rows = coloring.kind() == ColoringKind::rows;
    const auto j = pattern_to_color(exec, function, structure,
                                    by_rows ? ColoringKind::rows : ColoringKind::columns);
    const auto block = static_cast<Index>(values.extent(1));
    const Index size = by_rows ? j.rows : j.columns;
    require_extents(function, "J's values", values, {j.capacity, block, block},
                    "to match its entries");
    require_extents(function, "the coloring", coloring.colors(), {size},
                    by_rows ? "for J's rows" : "for J's columns");
    require_extents(function, "W", w, {(by_rows ? j.columns : j.rows) * block, range.count * block},
                    "for J and the range of colors");
    require_disjoint(function, "W and J's values", w, values);
    require_colors_in_range(exec, function, colors_of<Exec>(coloring), size, coloring.count());
    recover_values(exec, compression(j, by_rows, colors_of<Exec>(coloring), range),
                   strided<const T, 2>(w), strided<T, 3>(values));
  }
}

/// The same for a KokkosSparse::CrsMatrix and its own values.
template <class Exec, class Device, class Product, class Crs>
void reconstruct(const Exec& exec, const Coloring<Device>& coloring, const Product& w, const Crs& j,
                 ColorRange range = {}) {
  static_assert(detail::is_crs<Crs>,
                "lockstep::reconstruct: J must be a KokkosSparse::CrsMatrix, or be followed by a "
                "View for its values");
  if constexpr (detail::is_crs<Crs>) reconstruct(exec, coloring, w, j, j.values, range);
}

LOCKSTEP_REFUSE_WITHOUT_INSTANCE(seed_matrix)
LOCKSTEP_REFUSE_WITHOUT_INSTANCE(reconstruct)

}  // namespace lockstep
