#include "sparse/expectations.hpp"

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

TEST(SparseReference, ColorsAPathInTheGivenOrder) {
  const Sparse path{4, {{{1, 1}}, {{2, 1}}, {{3, 1}}, {}}};
  EXPECT_EQ(reference::color(path, {0, 1, 2, 3}), (std::vector{0, 1, 0, 1}));
  EXPECT_EQ(reference::color(path, {0, 3, 1, 2}), (std::vector{0, 1, 2, 0}));
  EXPECT_EQ(reference::color_columns(tridiagonal(), {0, 1, 2}), (std::vector{0, 1, 2}));
  EXPECT_EQ(reference::scattered_block_order(128)[32], 64);
}

LOCKSTEP_SUITE(Coloring);

TYPED_TEST(Coloring, EqualsSequentialGreedyForEveryIndexType) {
  for_each_index_pair([](auto indices) {
    const auto check = expect_colors_match_reference<TypeParam, typename decltype(indices)::type,
                                                     typename decltype(indices)::second_type>;
    check(grid(30, 25, 20));
    check(untidy(10000));
  });
}

TYPED_TEST(Coloring, UsesTheKnownNumberOfColors) {
  const auto exec = TypeParam::exec();
  const auto colors = [&](const Sparse& a) {
    return lockstep::color(exec, OnDevice<TypeParam>(a).crs).count();
  };
  const auto column_colors = [&](const Sparse& a) {
    return lockstep::color_columns(exec, OnDevice<TypeParam>(a).crs,
                                   {lockstep::VertexOrder::natural})
        .count();
  };
  EXPECT_EQ(colors({3, {{{1, 1}}, {{2, 1}}, {{0, 1}}}}), 3);
  const Sparse path{3, {{{1, 1}}, {{0, 1}, {2, 1}}, {{1, 1}}}};
  EXPECT_EQ(colors(path), 2);
  EXPECT_EQ(colors(tridiagonal()), 2);
  EXPECT_EQ(column_colors(path), 2);
  EXPECT_EQ(column_colors(tridiagonal()), 3);
  for (const int size : {63, 64, 65, 130}) EXPECT_EQ(colors(clique(size)), size);
}

TYPED_TEST(Coloring, RecoversAJacobianExactlyForEveryType) {
  for_each_matrix_type([](auto real, auto indices) {
    expect_exact_recovery<TypeParam, typename decltype(real)::type,
                          typename decltype(indices)::type,
                          typename decltype(indices)::second_type>(untidy(3000));
  });
}

TYPED_TEST(Coloring, ReconstructRefusesAColoringThatCannotRecover) {
  const auto exec = TypeParam::exec();
  const OnDevice<TypeParam> a(tridiagonal());
  const Buffer<double, TypeParam> w(6, 1);
  const auto product = w.template strided<double**>(0, 3, 2, 2, 1);
  EXPECT_TRUE(throws("two columns in row 1", [&] {
    lockstep::reconstruct(exec, lockstep::color(exec, a.crs), product, a.crs);
  }));
  const auto coloring = lockstep::color_columns(exec, a.crs);
  EXPECT_TRUE(throws("W has extents (3, 2) but needs (3, 3)",
                     [&] { lockstep::reconstruct(exec, coloring, product, a.crs); }));
  EXPECT_TRUE(throws("V has extents", [&] { lockstep::seed_matrix(exec, coloring, product); }));
  EXPECT_EQ(download_matrix<TypeParam>(a.crs).rows, tridiagonal().rows);
}

TYPED_TEST(Coloring, ThrowsOnAnIndexOutOfRange) {
  const OnDevice<TypeParam> a(2, 2, {{0, 1, 2}, {0, 5}, {1, 1}});
  EXPECT_TRUE(throws("lockstep::color_columns: entry 1 has column 5",
                     [&] { lockstep::color_columns(TypeParam::exec(), a.crs); }));
}

}  // namespace
}  // namespace test
