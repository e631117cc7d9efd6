#include "sparse/ilu_expectations.hpp"

namespace test {
namespace {

TEST(IluReference, FactorsAndSolvesATridiagonalMatrix) {
  const auto factors = reference::ilu<double>(tridiagonal());
  EXPECT_EQ(factors[1][0].second, -0.25);
  EXPECT_EQ(factors[1][1].second, 3.75);
  EXPECT_DOUBLE_EQ(factors[2][0].second, -4.0 / 15);
  EXPECT_DOUBLE_EQ(factors[2][1].second, 56.0 / 15);
  const std::vector<double> x = reference::solve(factors, {2.0, 4.0, 10.0});
  for (int i = 0; i < 3; ++i) EXPECT_DOUBLE_EQ(x[i], i + 1);
}

TEST(IluReference, SolvesExactlyWithAllFillInEachMode) {
  using T = std::complex<double>;
  const Sparse a = grid(4, 3, 2);
  const auto factors = reference::ilu<T>(a, {24});
  const auto b = random_vector<T>(24);
  for (const char mode : {'N', 'T', 'C'}) {
    // After as many sweeps as there are rows, Jacobi is exact too.
    for (const int sweeps : {0, 24}) {
      const auto x = reference::solve(factors, b, {mode, sweeps});
      std::vector<T> residual = b;
      for (int i = 0; i < 24; ++i) {
        for (const auto& [j, real] : a.rows[i]) {
          const T value = reference::scalar<T>(real);
          residual[mode == 'N' ? i : j] -=
              (mode == 'C' ? conj(value) : value) * x[mode == 'N' ? j : i];
        }
      }
      for (const T r : residual) EXPECT_LT(abs(r), 1e-14) << mode;
    }
  }
}

LOCKSTEP_SUITE(Ilu);

TYPED_TEST(Ilu, GivesTheReferencesBitsForEveryScalar) {
  for_each_scalar([](auto scalar) {
    const auto check = expect_ilu_matches_reference<TypeParam, typename decltype(scalar)::type>;
    check(grid(33, 32, 31), 0, {});
    check(untidy(3000), 1, {0.5, 0.125, 0.75, 16.25});
    check(block_grid(6, 5, 7), 0, {});
  });
}

TYPED_TEST(Ilu, GivesTheReferencesBitsForEveryIndexPair) {
  for_each_index_pair([](auto indices) {
    expect_ilu_matches_reference<TypeParam, double, typename decltype(indices)::type,
                                 typename decltype(indices)::second_type>(untidy(20000));
  });
}

// Every kernel, at sizes that CUDA's memory and race checkers can get through.
TYPED_TEST(Ilu, TakesEveryPathOnSmallMatrices) {
  for_each_scalar([](auto scalar) {
    expect_ilu_matches_reference<TypeParam, typename decltype(scalar)::type>(
        untidy(40), 2, {0.5, 0.125, 0.75, 16.25});
  });
  expect_ilu_matches_reference<TypeParam>(grid(6, 5, 4));
  expect_ilu_matches_reference<TypeParam>(grid(6, 5, 4), 1,
                                          {0, 0, 0, 0, lockstep::IluOrdering::multicolor, 2});
  // A row too long for shared memory, and rows that share too many columns to list them.
  expect_ilu_matches_reference<TypeParam>(arrow(260, 259));
  Sparse dense_first_rows = arrow(100, 0);
  dense_first_rows.rows[1] = dense_first_rows.rows[0];
  dense_first_rows.rows[1][1].second = 100;
  expect_ilu_matches_reference<TypeParam>(dense_first_rows);
}

TYPED_TEST(Ilu, FillsByTheSumRule) {
  for (const int level : {1, 2, 3}) {
    expect_ilu_matches_reference<TypeParam>(grid(20, 19, 18), level);
    expect_product_matches_on_pattern<TypeParam>(untidy(500), level);
  }
  expect_ilu_matches_reference<TypeParam>(untidy(300), std::numeric_limits<int>::max());
  const lockstep::Ilu ilu(TypeParam::exec(), OnDevice<TypeParam>(arrow(4, 0)).crs, 1);
  EXPECT_EQ(ilu.lower(TypeParam::exec()).nnz() + ilu.upper(TypeParam::exec()).nnz(), 16);
}

TYPED_TEST(Ilu, TakesRowsOfEveryLength) {
  for (const int unknowns : {1, 2, 3, 5, 10, 21, 22, 45})
    expect_ilu_matches_reference<TypeParam>(block_grid(5, 4, unknowns), 0, {0, 0, 0.5});
  for (const int dense : {0, 15000, 29999})
    expect_ilu_matches_reference<TypeParam>(arrow(30000, dense));
}

TYPED_TEST(Ilu, EndsOnALongChain) {
  const Sparse a = grid(is_managed<TypeParam>() ? 10000 : 1000000, 1, 1);
  const lockstep::Ilu ilu(TypeParam::exec(), OnDevice<TypeParam>(a).crs);
  const std::vector<double> b = random_vector<double>(a.columns);
  const Buffer<double, TypeParam> x(b);
  ilu.apply(TypeParam::exec(), x.view(), x.view());
  EXPECT_TRUE(are_same_bits(x.download(), reference::solve(reference::ilu<double>(a), b)));
}

TYPED_TEST(Ilu, OrdersByColor) {
  const lockstep::IluOptions options{0, 0, 0, 0, lockstep::IluOrdering::multicolor};
  expect_ilu_matches_reference<TypeParam>(grid(40, 40, 30), 0, options);
  const Sparse a = untidy(3000);
  expect_ilu_matches_reference<TypeParam>(a, 1, options);

  const OnDevice<TypeParam> device(a);
  const auto exec = TypeParam::exec();
  const auto colors = download<TypeParam>(lockstep::color(exec, device.crs).colors());
  std::vector<int> order = reference::natural_order(3000);
  std::stable_sort(order.begin(), order.end(), [&](int i, int j) { return colors[i] < colors[j]; });
  EXPECT_TRUE(download<TypeParam>(lockstep::Ilu(exec, device.crs, 0, options).permutation(exec)) ==
              order);
}

TYPED_TEST(Ilu, ApproximatesByJacobiSweeps) {
  expect_ilu_matches_reference<TypeParam>(grid(40, 40, 30), 0, {0, 0, 0, 0, {}, 3});
  expect_ilu_matches_reference<TypeParam>(untidy(3000), 1,
                                          {0, 0, 0, 0, lockstep::IluOrdering::multicolor, 2});
}

TYPED_TEST(Ilu, KeepsRowSumsWhenFullyRelaxed) {
  const Sparse a = grid(33, 32, 31);
  const auto factors = factors_of<TypeParam>(
      lockstep::Ilu(TypeParam::exec(), OnDevice<TypeParam>(a).crs, 0, {0, 0, 1}));
  for (int i = 0; i < a.columns; i += 7) {
    double difference = 0;
    for (const auto& entry : product_row(factors, i)) difference += entry.second.first;
    for (const auto& entry : a.rows[i]) difference -= entry.second;
    ASSERT_LT(std::fabs(difference), 1e-14) << "row " << i;
  }
}

TYPED_TEST(Ilu, ShiftsAndCountsReplacedPivots) {
  const auto exec = TypeParam::exec();
  const OnDevice<TypeParam> a({3, {{{0, -1e-9}}, {}, {{2, 4}}}});
  lockstep::Ilu floored(exec, a.crs, 0, {0, 0, 0, 0.5});
  floored.refactor(exec, a.crs);
  EXPECT_EQ(floored.replaced_pivots(), 2);
  EXPECT_EQ(download<TypeParam>(floored.upper(exec).values), (std::vector{-0.5, 0.5, 4.0}));
  const lockstep::Ilu shifted(exec, a.crs, 0, {3, 0.5});
  EXPECT_EQ(shifted.replaced_pivots(), 0);
  EXPECT_EQ(download<TypeParam>(shifted.upper(exec).values)[2], 9);
}

TYPED_TEST(Ilu, SolvesManyRightSidesAsItDoesOne) {
  const auto exec = TypeParam::exec();
  constexpr int columns = 11;
  for (const int sweeps : {0, 2}) {
    const OnDevice<TypeParam> a(grid(33, 32, 31));
    const int size = a.crs.numRows();
    const lockstep::Ilu ilu(exec, a.crs, 0, {0, 0, 0, 0, {}, sweeps});
    const Buffer<double, TypeParam> b(random_vector<double>(size * columns));
    const Buffer<double, TypeParam> together(b.size(), -7);
    const Buffer<double, TypeParam> apart(b.size(), -7);
    for (const auto transpose : {lockstep::Transpose::no, lockstep::Transpose::yes}) {
      ilu.apply(exec, b.template strided<const double**>(0, size, columns, columns, 1),
                together.template strided<double**>(0, size, 1, columns, size), transpose);
      for (int c = 0; c < columns; ++c) {
        ilu.apply(exec, b.template strided<double*>(c, size, columns),
                  apart.template strided<double*>(c * size, size, 1), transpose);
      }
      EXPECT_TRUE(are_same_bits(together.download(), apart.download()));
    }
  }
}

std::uint64_t& allocated_bytes() {
  static std::uint64_t bytes = 0;
  return bytes;
}

TYPED_TEST(Ilu, AllocatesInProportionAndNotToApply) {
  const auto exec = TypeParam::exec();
  const int size = is_managed<TypeParam>() ? 100000 : 1000000;
  const std::vector<int> indices = reference::natural_order(size + 1);
  const OnDevice<TypeParam> identity(
      size, size, {indices, {indices.begin(), indices.end() - 1}, std::vector<double>(size, 1)});
  const Buffer<double, TypeParam> x(size, 2);
  allocated_bytes() = 0;
  Kokkos::Tools::Experimental::set_allocate_data_callback(
      [](Kokkos::Tools::SpaceHandle /*space*/, const char* /*label*/, const void* /*address*/,
         std::uint64_t bytes) { allocated_bytes() += bytes; });
  lockstep::Ilu ilu(exec, identity.crs, 2);
  const std::uint64_t in_set_up = std::exchange(allocated_bytes(), 0);
  ilu.refactor(exec, identity.crs);
  for (const auto& mode : modes) ilu.apply(exec, x.view(), x.view(), mode.first);
  Kokkos::Tools::Experimental::set_callbacks({});
  EXPECT_GT(in_set_up, 8U * size);
  EXPECT_LT(in_set_up, 400U * size);
  EXPECT_EQ(allocated_bytes(), 0U);
  EXPECT_TRUE(x.download() == std::vector<double>(size, 2));
}

}  // namespace
}  // namespace test
