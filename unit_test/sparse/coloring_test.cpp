#include "sparse/coloring_expectations.hpp"

namespace test {
namespace {

Sparse clique(int size) {
  Sparse a{size, {}};
  for (int i = 0; i < size; ++i) {
    auto& row = a.rows.emplace_back();
    for (int j = 0; j < size; ++j) row.emplace_back(j, 1);
  }
  return a;
}

TEST(ColoringReference, ColorsSmallGraphsInTheGivenOrder) {
  const auto path = reference::distance1_nets({4, {{{1, 1}}, {{2, 1}}, {{3, 1}}, {}}});
  EXPECT_EQ(reference::greedy(path, {0, 1, 2, 3}), (std::vector{0, 1, 0, 1}));
  EXPECT_EQ(reference::greedy(path, {0, 3, 1, 2}), (std::vector{0, 1, 2, 0}));
  EXPECT_EQ(reference::largest_first_order(path), (std::vector{1, 2, 0, 3}));
  EXPECT_EQ(reference::smallest_last_order(path), (std::vector{0, 1, 2, 3}));
  EXPECT_EQ(reference::descending_color_order({0, 1, 2, 0}), (std::vector{2, 1, 0, 3}));
  EXPECT_EQ(reference::greedy(reference::column_nets(tridiagonal()), {0, 1, 2}),
            (std::vector{0, 1, 2}));
  EXPECT_EQ(reference::scattered_block_order(1024)[256], 512);
}

LOCKSTEP_SUITE(Coloring);

TYPED_TEST(Coloring, EqualsSequentialGreedyForEveryIndexPair) {
  for_each_index_pair([](auto indices) {
    expect_colors_match_reference<TypeParam, typename decltype(indices)::type,
                                  typename decltype(indices)::second_type>(untidy(10000), {{}});
  });
  expect_colors_match_reference<TypeParam>(grid(30, 25, 40),
                                           {{}, {{}, true}, {VertexOrder::natural, true}});
}

TYPED_TEST(Coloring, FollowsEveryOrderAndRecolors) {
  const std::vector<lockstep::ColorOptions> choices = {{VertexOrder::natural},
                                                       {VertexOrder::largest_first},
                                                       {VertexOrder::smallest_last, false, 1},
                                                       {{}, false, 2}};
  expect_colors_match_reference<TypeParam>(untidy(3000), choices);
  expect_colors_match_reference<TypeParam>(arrow(400, 7), choices);
  const OnDevice<TypeParam> a(grid(30, 25, 20));
  expect_colors_match_reference<TypeParam>(grid(30, 25, 30), {choices.back()});
  EXPECT_LT(lockstep::color_columns(TypeParam::exec(), a.crs, {{}, true, 5}).count(),
            lockstep::color_columns(TypeParam::exec(), a.crs).count());
}

TYPED_TEST(Coloring, HandlesHundredsOfColors) {
  expect_colors_match_reference<TypeParam>(block_grid(3, 40, 20), {{}});
  // Large enough for a GPU, with one clique of columns among short rows.
  Sparse wide = grid(200, 200, 1);
  for (int j = 0; j < 240; ++j) wide.rows[20000].emplace_back(19000 + 7 * j, 1);
  expect_colors_match_reference<TypeParam>(wide, {{}});
  // Nets of many sizes, some of which keep fewer colors than there are.
  Random random(16);
  Sparse a{3000, {}};
  a.rows.resize(a.columns);
  for (int i = 0; i < a.columns; ++i) {
    for (int k = 2000 / (i + 1) + 1; k > 0; --k) a.rows[i].emplace_back(random.integer(0, 2999), 1);
  }
  expect_colors_match_reference<TypeParam>(a, {{}});
}

TYPED_TEST(Coloring, UsesTheKnownNumberOfColors) {
  const auto count = [&](ColoringKind kind, const Sparse& a) {
    return color_as<TypeParam>(kind, OnDevice<TypeParam>(a).crs).count();
  };
  EXPECT_EQ(count(ColoringKind::distance1, {3, {{{1, 1}}, {{2, 1}}, {{0, 1}}}}), 3);
  const Sparse path{3, {{{1, 1}}, {{0, 1}, {2, 1}}, {{1, 1}}}};
  for (const Sparse& a : {path, tridiagonal()}) {
    EXPECT_EQ(count(ColoringKind::distance1, a), 2);
    EXPECT_EQ(count(ColoringKind::distance2, a), 3);
  }
  EXPECT_EQ(count(ColoringKind::columns, path), 2);
  EXPECT_EQ(count(ColoringKind::columns, tridiagonal()), 3);
  for (const int size : {63, 64, 65, 130, 512, 513, 1100}) {
    EXPECT_EQ(count(ColoringKind::distance1, clique(size)), size);
    EXPECT_EQ(count(ColoringKind::rows, clique(size)), size);
  }
}

TYPED_TEST(Coloring, TakesADenseRowInItsStride) {
  const OnDevice<TypeParam> a(arrow(300000, 1234));
  for (const ColoringKind kind : coloring_kinds) {
    const auto coloring = color_as<TypeParam>(kind, a.crs, {VertexOrder::smallest_last, false, 1});
    EXPECT_EQ(coloring.count(), kind == ColoringKind::distance1 ? 2 : 300000);
    EXPECT_FALSE(lockstep::find_conflict(TypeParam::exec(), a.crs, coloring).has_value());
  }
}

TYPED_TEST(Coloring, ColorsALongPath) {
  const int size = is_managed<TypeParam>() ? 100000 : 10000000;
  // Row i holds i + 1, and the last a ghost.
  const Buffer<int, TypeParam> indices(reference::natural_order(size + 1));
  const lockstep::Graph path(indices.view(),
                             Kokkos::subview(indices.view(), std::pair(1, size + 1)), size + 1);
  const auto coloring = lockstep::color(TypeParam::exec(), path);
  EXPECT_EQ(coloring.count(), 2);
  EXPECT_FALSE(lockstep::find_conflict(TypeParam::exec(), path, coloring).has_value());
}

TYPED_TEST(Coloring, TakesViewsAndRectangles) {
  const auto exec = TypeParam::exec();
  Sparse wide = tridiagonal();
  wide.columns = 5;
  wide.rows[2].emplace_back(4, 1);
  const OnDevice<TypeParam> a(wide);
  const lockstep::Graph graph(a.row_map.view(), a.entries.view(), 5);
  expect_colors<TypeParam>(lockstep::color(exec, graph), {0, 1, 0});
  expect_colors<TypeParam>(lockstep::color_columns(exec, graph, {{}, true}), {0, 1, 2, 0, 0});
  const OnDevice<TypeParam> tall({1, {{{0, 1}}, {}, {{0, 1}}}});
  expect_colors<TypeParam>(lockstep::color_rows(exec, tall.crs), {0, 0, 1});
  expect_colors<TypeParam>(lockstep::color_columns(exec, tall.crs), {0});
  EXPECT_TRUE(throws("3 rows but only 1 columns", [&] { lockstep::color(exec, tall.crs); }));
  EXPECT_TRUE(throws("entry 7 has column 4, but the matrix has 3 columns", [&] {
    lockstep::color(exec, lockstep::Graph(a.row_map.view(), a.entries.view()));
  }));
  const OnDevice<TypeParam> no_rows(0, 2, {});
  expect_colors<TypeParam>(lockstep::color_columns(exec, no_rows.crs), {0, 0});
}

TYPED_TEST(Coloring, WaitsForEarlierWorkOnItsInstance) {
  const auto exec = TypeParam::exec();
  const Sparse a = untidy(500);
  const OnDevice<TypeParam> source(a);
  const Buffer<int, TypeParam> entries(source.entries.size(), -1);
  Kokkos::deep_copy(exec, entries.view(), source.entries.view());
  const lockstep::Graph graph(source.row_map.view(), entries.view(), a.columns);
  expect_colors<TypeParam>(lockstep::color_columns(exec, graph),
                           expected_colors(reference::column_nets(a), {}));
}

TYPED_TEST(Coloring, NamesAConflictAndGroupsByColor) {
  const auto exec = TypeParam::exec();
  const OnDevice<TypeParam> path({4, {{{1, 1}}, {}, {{1, 1}, {1, 1}}, {{2, 1}, {0, 1}}}});
  const Buffer<int, TypeParam> colors({1, 0, 1, 1});
  const auto as = [&](ColoringKind kind, int count = 2) {
    return lockstep::Coloring<typename TypeParam::Device>(colors.view(), count, kind);
  };
  const auto conflict = [&](ColoringKind kind) {
    const auto found = lockstep::find_conflict(exec, path.crs, as(kind)).value();
    return std::pair<int, int>(found.first, found.second);
  };
  EXPECT_EQ(conflict(ColoringKind::distance1), std::pair(0, 3));
  for (const ColoringKind kind :
       {ColoringKind::distance2, ColoringKind::columns, ColoringKind::rows})
    EXPECT_EQ(conflict(kind), std::pair(0, 2));

  const auto groups = lockstep::group_by_color(exec, as(ColoringKind::rows, 3));
  EXPECT_EQ(download<TypeParam>(groups.starts), (std::vector<std::size_t>{0, 1, 4, 4}));
  EXPECT_EQ(download<TypeParam>(groups.members), (std::vector{1, 0, 2, 3}));
  EXPECT_TRUE(throws("color 0 of the coloring is 1, but its count is 1",
                     [&] { lockstep::group_by_color(exec, as(ColoringKind::rows, 1)); }));
}

TYPED_TEST(Coloring, ThrowsOnMalformedInput) {
  const auto color = [](const typename OnDevice<TypeParam>::Arrays& arrays, int passes = 0) {
    return [=] {
      lockstep::color_columns(TypeParam::exec(), OnDevice<TypeParam>(2, 2, arrays).crs,
                              {{}, true, passes});
    };
  };
  EXPECT_TRUE(
      throws("lockstep::color_columns: entry 1 has column 5", color({{0, 1, 2}, {0, 5}, {1, 1}})));
  EXPECT_TRUE(throws("row 0 runs from -1 to 1", color({{-1, 1, 2}, {0, 1}, {1, 1}})));
  // Only the checks, which saves compiling all of coloring for this type.
  const Buffer<int, TypeParam> empty_rows(301, 0);
  const Buffer<std::uint8_t, TypeParam> narrow(1, 0);
  EXPECT_TRUE(throws("300 rows, but the type of its entries can count only 255", [&] {
    lockstep::detail::pattern_to_color(TypeParam::exec(), "color",
                                       lockstep::Graph(empty_rows.view(), narrow.view()),
                                       ColoringKind::distance1);
  }));
  EXPECT_TRUE(throws("recolor_passes is -1", color({{0, 1, 2}, {0, 1}, {1, 1}}, -1)));
}

}  // namespace
}  // namespace test
