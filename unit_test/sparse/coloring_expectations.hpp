// Checks against the coloring reference.
#pragma once

#include <map>

#include "sparse/matrices.hpp"
#include "support/backends.hpp"
#include "support/expect.hpp"

namespace test {

using lockstep::ColoringKind;
using lockstep::VertexOrder;

inline constexpr ColoringKind coloring_kinds[] = {ColoringKind::distance1, ColoringKind::distance2,
                                                  ColoringKind::columns, ColoringKind::rows};

template <class Backend, class A>
auto color_as(ColoringKind kind, const A& a, lockstep::ColorOptions options = {}) {
  switch (kind) {
    case ColoringKind::distance1: return lockstep::color(Backend::exec(), a, options);
    case ColoringKind::distance2: return lockstep::color_distance2(Backend::exec(), a, options);
    case ColoringKind::columns: return lockstep::color_columns(Backend::exec(), a, options);
    default: return lockstep::color_rows(Backend::exec(), a, options);
  }
}

inline reference::Nets nets_of(ColoringKind kind, const Sparse& a) {
  switch (kind) {
    case ColoringKind::distance1: return reference::distance1_nets(a);
    case ColoringKind::distance2: return reference::distance2_nets(a);
    case ColoringKind::columns: return reference::column_nets(a);
    default: return reference::row_nets(a);
  }
}

inline std::vector<int> expected_colors(const reference::Nets& nets,
                                        lockstep::ColorOptions options) {
  std::vector<int> order = reference::natural_order(nets.vertices);
  if (options.order == VertexOrder::scattered_blocks)
    order = reference::scattered_block_order(nets.vertices);
  if (options.order == VertexOrder::largest_first) order = reference::largest_first_order(nets);
  if (options.order == VertexOrder::smallest_last) order = reference::smallest_last_order(nets);
  std::vector<int> colors = reference::greedy(nets, order);
  for (int pass = 0; pass < options.recolor_passes; ++pass)
    colors = reference::greedy(nets, reference::descending_color_order(colors));
  return colors;
}

template <class Backend, class Coloring>
void expect_colors(const Coloring& coloring, const std::vector<int>& expected) {
  EXPECT_TRUE(download<Backend>(coloring.colors()) == expected);
  EXPECT_EQ(coloring.count(),
            expected.empty() ? 0 : 1 + *std::max_element(expected.begin(), expected.end()));
}

/// For each kind of coloring and each of the options.
template <class Backend, class Ordinal = int, class Offset = int>
void expect_colors_match_reference(const Sparse& a,
                                   const std::vector<lockstep::ColorOptions>& choices = {
                                       {}, {VertexOrder::natural}}) {
  const OnDevice<Backend, double, Ordinal, Offset> device(a);
  for (const ColoringKind kind : coloring_kinds) {
    const reference::Nets nets = nets_of(kind, a);
    for (const auto& options : choices) {
      SCOPED_TRACE("kind " + std::to_string(static_cast<int>(kind)) + ", order " +
                   std::to_string(static_cast<int>(options.order)));
      const auto coloring = color_as<Backend>(kind, device.crs, options);
      expect_colors<Backend>(coloring, expected_colors(nets, options));
      EXPECT_FALSE(lockstep::find_conflict(Backend::exec(), device.crs, coloring).has_value());
    }
  }
}

/// Multiplies by the seed matrix on the host, `at_once` colors at a time, and expects `reconstruct`
/// to give back those colors' entries and no others, with the sum of duplicates in the first of
/// them.
template <class Backend, class T = double, class Ordinal = int, class Offset = int>
void expect_exact_recovery(const Sparse& a, ColoringKind kind, int at_once = 100) {
  const auto exec = Backend::exec();
  const bool by_rows = kind == ColoringKind::rows;
  auto blank = OnDevice<Backend, T, Ordinal, Offset>::compress(a);
  std::fill(blank.values.begin(), blank.values.end(), -7);
  const int rows = static_cast<int>(a.rows.size());
  const OnDevice<Backend, T, Ordinal, Offset> j(rows, a.columns, blank);
  const auto coloring = color_as<Backend>(kind, j.crs);
  const std::vector<int> colors = download<Backend>(coloring.colors());
  const std::size_t lines = by_rows ? a.columns : rows;

  std::vector<T> expected = blank.values;
  for (int first = 0; first < coloring.count(); first += at_once) {
    const int count = std::min(at_once, coloring.count() - first);
    const Buffer<T, Backend> seed(colors.size() * count, -7);
    lockstep::seed_matrix(exec, coloring,
                          seed.template strided<T**>(0, colors.size(), count, count, 1),
                          {first, count});
    const std::vector<T> v = seed.download();
    std::vector<T> w(lines * count);
    for (std::size_t i = 0, p = 0; i < a.rows.size(); ++i) {
      std::map<int, std::size_t> first_position;
      for (const auto& [column, value] : a.rows[i]) {
        const std::size_t colored = by_rows ? i : column;
        for (int c = 0; c < count; ++c)
          w[(by_rows ? column : i) * count + c] += static_cast<T>(value) * v[colored * count + c];
        if (colors[colored] >= first && colors[colored] < first + count) {
          expected[p] = 0;
          expected[first_position.emplace(column, p).first->second] += static_cast<T>(value);
        }
        ++p;
      }
    }
    const Buffer<T, Backend> product(w);
    lockstep::reconstruct(exec, coloring,
                          product.template strided<const T**>(0, lines, count, count, 1), j.crs,
                          {first, count});
    ASSERT_TRUE(j.values.download() == expected) << "from color " << first;
  }
  EXPECT_EQ(std::count(expected.begin(), expected.end(), -7), 0);
}

}  // namespace test
