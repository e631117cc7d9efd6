// Graph coloring and Jacobian recovery. See docs/sparse.md.
#pragma once

#include <utility>

#include <lockstep/sparse/coloring_instances.hpp>

namespace lockstep {

struct ColorOptions {
  VertexOrder order = VertexOrder::scattered_blocks;
};

/// A color from 0 to count() - 1 for each vertex or column.
template <class Device>
class Coloring {
 public:
  using Colors = Kokkos::View<int*, Device>;

  Coloring() = default;
  Coloring(Colors colors, int count) : colors_(std::move(colors)), count_(count) {}

  int count() const { return count_; }
  const Colors& colors() const { return colors_; }

 private:
  Colors colors_;
  int count_ = 0;
};

namespace detail {

template <class Exec, class Crs>
auto color_by(const char* function, Conflict conflict, const Exec& exec, const Crs& a,
              ColorOptions options) {
  static_assert(is_crs_input<Exec, Crs>(),
                "lockstep coloring: A must be a KokkosSparse::CrsMatrix that the execution space, "
                "the first argument, can access");
  using Result = Coloring<Kokkos::Device<Exec, typename Crs::memory_space>>;
  const Region region(function);
  const auto pattern = pattern_of(a);
  if (conflict == Conflict::adjacent) require_square_part(function, pattern);
  validate(exec, function, pattern);
  const Index vertices = conflict == Conflict::adjacent ? pattern.rows : pattern.columns;
  const auto colors =
      allocate_view<typename Result::Colors>(exec, "lockstep::color::colors", vertices);
  return Result(colors,
                color_greedily(exec, pattern, vertices, conflict, options.order, colors.data()));
}

}  // namespace detail

/// Colors the square part of A so that i and j differ if (i, j) or (j, i) is stored. Blocks.
template <class Exec, class Crs>
auto color(const Exec& exec, const Crs& a, ColorOptions options = {}) {
  return detail::color_by("color", detail::Conflict::adjacent, exec, a, options);
}

/// Colors the columns of A so that those that share a row differ. Blocks.
template <class Exec, class Crs>
auto color_columns(const Exec& exec, const Crs& a, ColorOptions options = {}) {
  return detail::color_by("color_columns", detail::Conflict::share_a_row, exec, a, options);
}

/// Sets V(column, color) to 1 if the column has that color, and else to 0. Does not block.
template <class Exec, class Device, class Seed>
void seed_matrix(const Exec& exec, const Coloring<Device>& coloring, const Seed& v) {
  using namespace detail;
  static_assert(is_output<Exec, Seed, Value<Seed>, 2>() &&
                    is_input<Exec, typename Coloring<Device>::Colors, 1>(),
                "lockstep::seed_matrix: V must be a rank-2 View, not const, and the execution "
                "space must be able to access it and the coloring");
  const Region region("seed_matrix");
  require_extents("seed_matrix", "V", v,
                  {static_cast<Index>(coloring.colors().size()), coloring.count()},
                  "for the columns and colors");
  write_seed(exec, coloring.colors().data(), strided<Value<Seed>, 2>(v));
}

/// Sets J's values from W = J V, where V is the seed matrix of J's column coloring. Blocks.
template <class Exec, class Device, class Product, class Crs>
void reconstruct(const Exec& exec, const Coloring<Device>& coloring, const Product& w,
                 const Crs& j) {
  using namespace detail;
  static_assert(is_crs_input<Exec, Crs>() && is_input<Exec, typename Coloring<Device>::Colors, 1>(),
                "lockstep::reconstruct: J must be a KokkosSparse::CrsMatrix, and the execution "
                "space must be able to access it and the coloring");
  static_assert(
      is_input<Exec, Product, 2>() && std::is_same_v<Value<Product>, typename Crs::value_type>,
      "lockstep::reconstruct: W must be an accessible rank-2 View of J's scalar type, and J's "
      "values must not be const");
  const Region region("reconstruct");
  const auto pattern = pattern_of(j);
  require_value_for_each_entry("reconstruct", j);
  require_extents("reconstruct", "the coloring", coloring.colors(), {pattern.columns},
                  "for J's columns");
  require_extents("reconstruct", "W", w, {pattern.rows, coloring.count()},
                  "for J's rows and the colors");
  require_disjoint("reconstruct", "W and J's values", w, j.values);
  validate(exec, "reconstruct", pattern);
  recover_values(exec, coloring.colors().data(), strided<const Value<Product>, 2>(w), pattern,
                 j.values.data());
}

}  // namespace lockstep
