// Untidy, singular and malformed input to Ilu.
#include "sparse/ilu_expectations.hpp"

namespace test {
namespace {

LOCKSTEP_SUITE(IluInput);

TYPED_TEST(IluInput, TidiesItsInput) {
  const auto factors = [](const Sparse& a) {
    return factors_of<TypeParam>(lockstep::Ilu(TypeParam::exec(), OnDevice<TypeParam>(a).crs, 0));
  };
  Sparse untidy_rows = tridiagonal();
  untidy_rows.columns = 5;
  untidy_rows.rows[1] = {{2, -1}, {1, 1}, {0, -1}, {1, 3}};
  untidy_rows.rows[2].emplace_back(4, 9);
  EXPECT_EQ(factors(untidy_rows), factors(tridiagonal()));
  const Sparse expected{2, {{{0, 2}, {1, 1}}, {{0, 0.5}, {1, -0.5}}}};
  EXPECT_EQ(factors({2, {{{0, 2}, {1, 1}}, {{0, 1}}}}), expected.rows);
}

TYPED_TEST(IluInput, NamesTheLowestBadRow) {
  EXPECT_EQ(zero_pivot_row<TypeParam>({2, {{{0, 1}, {1, 1}}, {{0, 1}, {1, 1}}}}), 1);
  EXPECT_EQ(zero_pivot_row<TypeParam>({4, {{{0, 1}}, {}, {{2, 1}}, {}}}), 1);
  EXPECT_EQ(zero_pivot_row<TypeParam>({2, {{{0, 1e-300}, {1, 1e300}}, {{0, 1e300}, {1, 1}}}}), 1);
  Sparse second_color_is_singular = tridiagonal();
  second_color_is_singular.rows[1][1].second = 0.5;
  EXPECT_EQ(zero_pivot_row<TypeParam>(second_color_is_singular,
                                      {0, 0, 0, 0, lockstep::IluOrdering::multicolor}),
            1);
  EXPECT_TRUE(throws<std::runtime_error>("row 0 of the factors holds an infinity", [] {
    zero_pivot_row<TypeParam>({2, {{{0, 1}, {1, HUGE_VAL}}, {{1, 1}}}});
  }));
}

TYPED_TEST(IluInput, EndsOnAnyNanInTheRightSide) {
  const lockstep::Ilu ilu(TypeParam::exec(), OnDevice<TypeParam>(tridiagonal()).crs, 0);
  double all_ones = 0;
  std::memset(&all_ones, 0xff, sizeof all_ones);
  const Buffer<double, TypeParam> x({all_ones, 1, 1});
  ilu.apply(TypeParam::exec(), x.view(), x.view());
  for (const double value : x.download()) EXPECT_TRUE(std::isnan(value));
}

TYPED_TEST(IluInput, TakesAnEmptyMatrix) {
  for (const std::vector<int>& row_map : {std::vector<int>{}, std::vector<int>{0}}) {
    const OnDevice<TypeParam> a(0, 0, {row_map, {}, {}});
    lockstep::Ilu ilu(TypeParam::exec(), a.crs, 0);
    ilu.refactor(TypeParam::exec(), a.crs);
    ilu.apply(TypeParam::exec(), a.values.view(), a.values.view());
    EXPECT_TRUE(factors_of<TypeParam>(ilu).empty());
    EXPECT_EQ(lockstep::color(TypeParam::exec(), a.crs).count(), 0);
  }
}

TYPED_TEST(IluInput, RefactorsTheSamePatternOnly) {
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

TYPED_TEST(IluInput, ThrowsOnMalformedInput) {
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

TYPED_TEST(IluInput, ThrowsOnBadOptions) {
  const OnDevice<TypeParam> a(tridiagonal());
  const auto factor = [&](int level, lockstep::IluOptions options) {
    return [=] { lockstep::Ilu(TypeParam::exec(), a.crs, level, options); };
  };
  EXPECT_TRUE(throws("the level of fill is -1", factor(-1, {})));
  EXPECT_TRUE(throws("shift is inf", factor(0, {HUGE_VAL})));
  EXPECT_TRUE(throws("relaxation is 1.5", factor(0, {0, 0, 1.5})));
  EXPECT_TRUE(throws("min_pivot is -1", factor(0, {0, 0, 0, -1})));
  EXPECT_TRUE(throws("jacobi_sweeps is -2", factor(0, {0, 0, 0, 0, {}, -2})));
}

TYPED_TEST(IluInput, RefusesFillThatOverflowsTheOffsets) {
  const OnDevice<TypeParam> a(arrow(46341, 0));
  EXPECT_TRUE(throws<std::overflow_error>("at least 2147488281 entries",
                                          [&] { lockstep::Ilu(TypeParam::exec(), a.crs, 1); }));
}

TYPED_TEST(IluInput, RecoversFromAZeroPivotInRefactor) {
  const auto exec = TypeParam::exec();
  const Sparse good = grid(40, 40, 40);
  Sparse bad = good;
  for (auto& entry : bad.rows[777]) entry.second = NAN;
  lockstep::Ilu ilu(exec, OnDevice<TypeParam>(good).crs, 0);
  const auto before = factors_of<TypeParam>(ilu);
  EXPECT_TRUE(throws<lockstep::ZeroPivot>(
      "row 777; set shift", [&] { ilu.refactor(exec, OnDevice<TypeParam>(bad).crs); }));
  EXPECT_TRUE(throws<std::logic_error>("the last refactor failed", [&] { ilu.lower(exec); }));
  ilu.refactor(exec, OnDevice<TypeParam>(good).crs);
  EXPECT_TRUE(factors_of<TypeParam>(ilu) == before);
}

}  // namespace
}  // namespace test
