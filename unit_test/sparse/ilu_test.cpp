#include "sparse/expectations.hpp"

namespace test {
namespace {

TEST(SparseReference, FactorsAndSolvesATridiagonalMatrix) {
  const auto factors = reference::ilu0<double>(tridiagonal());
  EXPECT_EQ(factors[1].at(0), -0.25);
  EXPECT_EQ(factors[1].at(1), 3.75);
  EXPECT_DOUBLE_EQ(factors[2].at(1), -4.0 / 15);
  EXPECT_DOUBLE_EQ(factors[2].at(2), 56.0 / 15);
  const std::vector<double> x = reference::solve(factors, {2.0, 4.0, 10.0});
  for (int i = 0; i < 3; ++i) EXPECT_DOUBLE_EQ(x[i], i + 1);
}

LOCKSTEP_SUITE(Ilu);

TYPED_TEST(Ilu, GivesTheReferencesBitsForEveryType) {
  for_each_matrix_type([](auto real, auto indices) {
    const auto check = expect_ilu_matches_reference<TypeParam, typename decltype(real)::type,
                                                    typename decltype(indices)::type,
                                                    typename decltype(indices)::second_type>;
    check(grid(33, 32, 31));
    check(untidy(20000));
  });
}

TYPED_TEST(Ilu, EndsOnALongChain) { expect_ilu_matches_reference<TypeParam>(grid(100000, 1, 1)); }

TYPED_TEST(Ilu, TidiesItsInput) {
  const auto factors = [](const Sparse& a) {
    return factors_of<TypeParam>(lockstep::Ilu(TypeParam::exec(), OnDevice<TypeParam>(a).crs, 0))
        .rows;
  };
  Sparse untidy_rows = tridiagonal();
  untidy_rows.columns = 5;
  untidy_rows.rows[1] = {{2, -1}, {1, 1}, {0, -1}, {1, 3}};
  untidy_rows.rows[2].emplace_back(4, 9);
  EXPECT_EQ(factors(untidy_rows), factors(tridiagonal()));
  const Sparse expected{2, {{{0, 2}, {1, 1}}, {{0, 0.5}, {1, -0.5}}}};
  EXPECT_EQ(factors({2, {{{0, 2}, {1, 1}}, {{0, 1}}}}), expected.rows);
}

TYPED_TEST(Ilu, NamesTheLowestBadRow) {
  EXPECT_EQ(zero_pivot_row<TypeParam>({2, {{{0, 1}, {1, 1}}, {{0, 1}, {1, 1}}}}), 1);
  EXPECT_EQ(zero_pivot_row<TypeParam>({4, {{{0, 1}}, {}, {{2, 1}}, {}}}), 1);
  EXPECT_EQ(zero_pivot_row<TypeParam>({2, {{{0, 1e-300}, {1, 1e300}}, {{0, 1e300}, {1, 1}}}}), 1);
  EXPECT_TRUE(throws<std::runtime_error>("row 0 of the factors holds an infinity", [] {
    zero_pivot_row<TypeParam>({2, {{{0, 1}, {1, HUGE_VAL}}, {{1, 1}}}});
  }));
}

TYPED_TEST(Ilu, EndsOnAnyNanInTheRightSide) {
  const lockstep::Ilu ilu(TypeParam::exec(), OnDevice<TypeParam>(tridiagonal()).crs, 0);
  double all_ones = 0;
  std::memset(&all_ones, 0xff, sizeof all_ones);
  const Buffer<double, TypeParam> x({all_ones, 1, 1});
  ilu.apply(TypeParam::exec(), x.view(), x.view());
  for (const double value : x.download()) EXPECT_TRUE(std::isnan(value));
}

TYPED_TEST(Ilu, TakesAnEmptyMatrix) {
  for (const std::vector<int>& row_map : {std::vector<int>{}, std::vector<int>{0}}) {
    const OnDevice<TypeParam> a(0, 0, {row_map, {}, {}});
    lockstep::Ilu ilu(TypeParam::exec(), a.crs, 0);
    ilu.refactor(TypeParam::exec(), a.crs);
    ilu.apply(TypeParam::exec(), a.values.view(), a.values.view());
    EXPECT_TRUE(factors_of<TypeParam>(ilu).rows.empty());
    EXPECT_EQ(lockstep::color(TypeParam::exec(), a.crs).count(), 0);
  }
}

TYPED_TEST(Ilu, RefactorsTheSamePatternOnly) {
  const auto exec = TypeParam::exec();
  lockstep::Ilu ilu(exec, OnDevice<TypeParam>(tridiagonal()).crs, 0);
  const auto solve = [&] {
    const Buffer<double, TypeParam> x({1, 0, 2, 0, 3, 0});
    ilu.apply(exec, x.template strided<double*>(0, 3, 2), x.template strided<double*>(1, 3, 2));
    return x.download();
  };
  const std::vector<double> before = solve();

  Sparse moved = tridiagonal();
  moved.rows[2][0].first = 0;
  EXPECT_TRUE(
      throws("row 2 of A differs", [&] { ilu.refactor(exec, OnDevice<TypeParam>(moved).crs); }));
  EXPECT_TRUE(
      throws("has 4 rows", [&] { ilu.refactor(exec, OnDevice<TypeParam>(grid(4, 1, 1)).crs); }));
  EXPECT_TRUE(throws<std::logic_error>("the last refactor failed", solve));

  auto doubled = OnDevice<TypeParam>::compress(tridiagonal());
  for (double& value : doubled.values) value *= 2;
  ilu.refactor(exec, OnDevice<TypeParam>(3, 3, doubled).crs);
  const std::vector<double> after = solve();
  for (const int i : {1, 3, 5}) EXPECT_EQ(after[i], before[i] / 2);
}

TYPED_TEST(Ilu, ThrowsOnMalformedInput) {
  const auto factor = [](int columns, const typename OnDevice<TypeParam>::Arrays& arrays) {
    return
        [=] { lockstep::Ilu(TypeParam::exec(), OnDevice<TypeParam>(2, columns, arrays).crs, 0); };
  };
  EXPECT_TRUE(throws("row 1 runs from 2 to 1", factor(2, {{0, 2, 1}, {0, 1}, {1, 1}})));
  EXPECT_TRUE(throws("row 1 runs from 1 to 9 of 2", factor(2, {{0, 1, 9}, {0, 1}, {1, 1}})));
  EXPECT_TRUE(throws("entry 1 has column -1", factor(2, {{0, 1, 2}, {0, -1}, {1, 1}})));
  EXPECT_TRUE(throws("entry 0 has column 2", factor(2, {{0, 1, 2}, {2, 1}, {1, 1}})));
  EXPECT_TRUE(throws("2 rows but only 1 columns", factor(1, {{0, 1, 2}, {0, 0}, {1, 1}})));

  const OnDevice<TypeParam> a(tridiagonal());
  const lockstep::Ilu ilu(TypeParam::exec(), a.crs, 0);
  EXPECT_TRUE(throws("b has extents (7) but needs (3)",
                     [&] { ilu.apply(TypeParam::exec(), a.values.view(), a.values.view()); }));
}

}  // namespace
}  // namespace test
