// Graph coloring. A is a KokkosSparse::CrsMatrix or a Graph. All calls block. See docs/coloring.md.
#pragma once

#include <optional>
#include <utility>

#include <lockstep/sparse/coloring/instances.hpp>
#include <lockstep/sparse/graph.hpp>

namespace lockstep {

/// A color from 0 to count() - 1 for each vertex, column or row.
template <class Device>
class Coloring {
 public:
  using Colors = Kokkos::View<int*, Device>;

  Coloring() = default;
  Coloring(Colors colors, int count, ColoringKind kind = ColoringKind::columns)
      : colors_(std::move(colors)), count_(count), kind_(kind) {
    detail::require_not_negative("Coloring", "the count", count);
  }

  int count() const { return count_; }
  const Colors& colors() const { return colors_; }
  ColoringKind kind() const { return kind_; }

 private:
  Colors colors_;
  int count_ = 0;
  ColoringKind kind_ = ColoringKind::columns;
};

/// Color c has members(starts(c)) to members(starts(c + 1) - 1), in ascending order.
template <class Device>
struct ColorGroups {
  Kokkos::View<std::size_t*, Device> starts;
  Kokkos::View<int*, Device> members;
};

namespace detail {

template <class Device>
inline constexpr bool is_data<Coloring<Device>> = true;

/// A transpose lists rows in the type of the entries, which in a Graph may be too narrow for them.
template <class Ordinal, class Offset>
void require_rows_countable_by_ordinal(const char* function, const Pattern<Ordinal, Offset>& a) {
  if (a.rows <= count_limit<Ordinal>) return;
  reject(function, "A has " + std::to_string(a.rows) +
                       " rows, but the type of its entries can count only " +
                       std::to_string(count_limit<Ordinal>));
}

/// Returns A's pattern once it is known to suit the kind of coloring.
template <class Exec, class A>
auto pattern_to_color(const Exec& exec, const char* function, const A& a, ColoringKind kind) {
  static_assert(Structure<Exec, A>::is_valid,
                "lockstep coloring: A must be a KokkosSparse::CrsMatrix, or a lockstep::Graph of "
                "integer Views with a row map of 32 or 64 bits, that the execution space, the "
                "first argument, can access");
  if constexpr (Structure<Exec, A>::is_valid) {
    const auto pattern = pattern_of(a);
    if (is_of_vertices(kind)) require_square_part(function, pattern);
    require_countable_by_int(function, colored_count(pattern, kind),
                             kind == ColoringKind::columns ? "columns" : "rows");
    require_rows_countable_by_ordinal(function, pattern);
    validate(exec, function, pattern);
    return pattern;
  } else {
    return Pattern<int, int>{};
  }
}

template <class Exec, class Device>
const int* colors_of(const Coloring<Device>& coloring) {
  static_assert(is_input<Exec, typename Coloring<Device>::Colors, 1>(),
                "lockstep coloring: the execution space, the first argument, must be able to "
                "access the coloring");
  return coloring.colors().data();
}

template <class Exec, class A>
auto color_by(const char* function, ColoringKind kind, const Exec& exec, const A& a,
              ColorOptions options) {
  using Result = Coloring<Kokkos::Device<Exec, typename Structure<Exec, A>::memory_space>>;
  const Region region(function);
  require_not_negative(function, "recolor_passes", options.recolor_passes);
  const auto pattern = pattern_to_color(exec, function, a, kind);
  const auto colors = allocate_view<typename Result::Colors>(exec, "lockstep::color::colors",
                                                             colored_count(pattern, kind));
  return Result(colors, color_greedily(exec, pattern, kind, options, colors.data()), kind);
}

}  // namespace detail

/// Colors the square part of A so that i and j differ if (i, j) or (j, i) is stored.
template <class Exec, class A>
auto color(const Exec& exec, const A& a, ColorOptions options = {}) {
  return detail::color_by("color", ColoringKind::distance1, exec, a, options);
}

/// The same, and vertices that share a neighbour differ too.
template <class Exec, class A>
auto color_distance2(const Exec& exec, const A& a, ColorOptions options = {}) {
  return detail::color_by("color_distance2", ColoringKind::distance2, exec, a, options);
}

/// Colors the columns of A so that those that share a row differ.
template <class Exec, class A>
auto color_columns(const Exec& exec, const A& a, ColorOptions options = {}) {
  return detail::color_by("color_columns", ColoringKind::columns, exec, a, options);
}

/// Colors the rows of A so that those that share a column differ.
template <class Exec, class A>
auto color_rows(const Exec& exec, const A& a, ColorOptions options = {}) {
  return detail::color_by("color_rows", ColoringKind::rows, exec, a, options);
}

/// The lowest pair that the coloring's kind says must differ and that does not, if there is one.
template <class Exec, class A, class Device>
std::optional<Conflict> find_conflict(const Exec& exec, const A& a,
                                      const Coloring<Device>& coloring) {
  using namespace detail;
  const char* function = "find_conflict";
  const Region region(function);
  const auto pattern = pattern_to_color(exec, function, a, coloring.kind());
  const Index size = colored_count(pattern, coloring.kind());
  require_extents(function, "the coloring", coloring.colors(), {size}, "to match A");
  require_colors_in_range(exec, function, colors_of<Exec>(coloring), size, coloring.count());
  return search_for_conflict(exec, pattern, coloring.kind(), colors_of<Exec>(coloring));
}

template <class Exec, class Device>
ColorGroups<Device> group_by_color(const Exec& exec, const Coloring<Device>& coloring) {
  using namespace detail;
  const char* function = "group_by_color";
  const Region region(function);
  const auto size = static_cast<Index>(coloring.colors().size());
  require_countable_by_int(function, size, "colored items");
  require_colors_in_range(exec, function, colors_of<Exec>(coloring), size, coloring.count());
  ColorGroups<Device> groups;
  groups.starts = allocate_view<decltype(groups.starts)>(exec, "lockstep::group_by_color::starts",
                                                         coloring.count() + Index{1});
  groups.members =
      allocate_view<decltype(groups.members)>(exec, "lockstep::group_by_color::members", size);
  list_by_color(exec, colors_of<Exec>(coloring), size, coloring.count(), false,
                groups.starts.data(), groups.members.data());
  return groups;
}

LOCKSTEP_REFUSE_WITHOUT_INSTANCE(color)
LOCKSTEP_REFUSE_WITHOUT_INSTANCE(color_distance2)
LOCKSTEP_REFUSE_WITHOUT_INSTANCE(color_columns)
LOCKSTEP_REFUSE_WITHOUT_INSTANCE(color_rows)
LOCKSTEP_REFUSE_WITHOUT_INSTANCE(find_conflict)
LOCKSTEP_REFUSE_WITHOUT_INSTANCE(group_by_color)

}  // namespace lockstep
