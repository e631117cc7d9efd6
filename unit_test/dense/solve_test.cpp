#include "dense/calls.hpp"

namespace test {
namespace {

LOCKSTEP_SUITE(Solve);

TYPED_TEST(Solve, HasASmallResidualAndTheSameBitsAtEverySize) {
  for_each_scalar([](auto scalar) {
    using T = typename decltype(scalar)::type;
    Random random(18);
    for (int n = 1; n <= 65; n += n < 34 || n % 16 == 0 ? 1 : 16 - n % 16) {
      auto a = random_matrices<T>(4, n, n, random);
      append(a, small_integer_matrices<T>(n <= 32 ? 33 : 1, n, random));
      for (const int columns : {1, 3}) {
        SCOPED_TRACE(testing::Message() << n << " x " << columns);
        const auto b = random_matrices<T>(a.size(), n, columns, random);
        const auto expected = solve_on<Baseline>(a, b);
        for (int i = 0; i < 4; ++i) {
          ASSERT_LT(norm(a[i] * expected.matrices[i] - b[i]),
                    2 * epsilon<T> * norm(a[i]) * norm(expected.matrices[i]));
        }
        ASSERT_TRUE(are_same(solve_on<TypeParam>(a, b), expected));
        ASSERT_TRUE(
            are_same(solve_on<TypeParam>(a, b, all_layouts[n % 4], all_layouts[(n + columns) % 4]),
                     expected));
      }
    }
  });
}

TYPED_TEST(Solve, BlanksEveryColumnOfAFailedSystem) {
  Random random(19);
  for (const int n : {3, 16, 33}) {
    auto a = hermitian_matrices<float>(4, n, true, random);
    auto b = random_matrices<float>(4, n, 3, random);
    for (int j = 0; j < n; ++j) a(1, 0, j) = a(1, 1, j);
    b(2, 1, 2) = HUGE_VALF;
    const auto result = solve_on<TypeParam>(a, b);
    EXPECT_EQ(result.status,
              (std::vector{Status::ok, Status::singular, Status::not_finite, Status::ok}));
    EXPECT_TRUE(is_all_nan(result.matrices, 1) && is_all_nan(result.matrices, 2));
    EXPECT_LT(norm(a[3] * result.matrices[3] - b[3]), 1e-4);
  }
}

TYPED_TEST(Solve, ThrowsOnBadExtentsOrOverlap) {
  const Buffer<double, TypeParam> data(32, 1);
  const Buffer<Status, TypeParam> status(2, Status{99});
  const auto solve = [&](int b_first, int b_rows, int x_first) {
    return [=] {
      lockstep::solve(TypeParam::exec(), data.template strided<double***>(0, 2, 4, 2, 2, 2, 1),
                      data.template strided<double**>(b_first, 2, 3, b_rows, 1),
                      data.template strided<double**>(x_first, 2, 3, 2, 1), status.view());
    };
  };
  EXPECT_TRUE(throws("b has extents (2, 3) but needs (2, 2)", solve(8, 3, 16)));
  EXPECT_TRUE(throws("b and x overlap", solve(8, 2, 9)));
  EXPECT_TRUE(throws("A and x overlap", solve(16, 2, 6)));
}

LOCKSTEP_SUITE(Determinant);

TYPED_TEST(Determinant, IsAccurateAndTheSameAtEverySize) {
  for_each_scalar([](auto scalar) {
    using T = typename decltype(scalar)::type;
    Random random(20);
    for (int n = 1; n <= 40; ++n) {
      auto a = random_matrices<T>(3, n, n, random);
      append(a, small_integer_matrices<T>(34, n, random));
      const Matrices<T> expected{1, 1, determinants_on<Baseline>(a)};
      for (int b = 0; b < 3; ++b) {
        const long double condition = norm(a[b]) * norm(reference::inverse(a[b]));
        ASSERT_LT(std::abs(expected[b](0, 0) / reference::determinant(a[b]) - 1.0L),
                  2 * n * epsilon<T> * condition)
            << n;
      }
      ASSERT_TRUE(are_same_bits(determinants_on<TypeParam>(a, all_layouts[n % 4]), expected.values))
          << n;
    }
  });
}

TYPED_TEST(Determinant, KeepsItsDigitsWhenMinorsCancel) {
  const double e = 0x1p-40;
  EXPECT_TRUE(are_same_bits(
      determinants_on<TypeParam>(Matrices<double>{2, 2, {1 + e, 1, 1, 1 - e}}), {-e * e}));
  EXPECT_TRUE(are_same_bits(
      determinants_on<TypeParam>(Matrices<double>{3, 3, {0, 3, 0, 1 + e, 7, 1, 1, 5, 1 - e}}),
      {3 * e * e}));
}

TYPED_TEST(Determinant, IsAccurateAtAnyScaleOfTheRows) {
  for_each_real([](auto scalar) {
    using T = typename decltype(scalar)::type;
    constexpr int range = std::numeric_limits<T>::max_exponent - 30;
    Random random(21);
    for (const int n : {2, 3}) {
      auto a = hermitian_matrices<T>(2000, n, true, random);
      for (int row = 0; row < a.size() * n; ++row) {
        const int exponent = random.integer(-range, range);
        for (int j = 0; j < n; ++j) a.values[row * n + j] *= std::ldexp(T{1}, exponent);
      }
      const auto found = determinants_on<TypeParam>(a);
      ASSERT_TRUE(are_same_bits(found, determinants_on<Baseline>(a, Layout::every_second_padded)));
      for (int b = 0; b < a.size(); ++b) {
        const long double exact = reference::determinant(a[b]).real();
        if (exact > std::numeric_limits<T>::max()) {
          ASSERT_EQ(found[b], std::numeric_limits<T>::infinity());
        } else {
          ASSERT_LE(std::abs(found[b] - exact),
                    4 * epsilon<T> * exact + std::numeric_limits<T>::denorm_min())
              << b;
        }
      }
    }
  });
}

TYPED_TEST(Determinant, IsNanForAnyEntryThatIsNotFinite) {
  for (const int n : {2, 3}) {
    Matrices<double> a{n, n, std::vector<double>(2 * n * n * n * n)};
    for (int b = 0; b < a.size(); ++b) {
      for (int i = 0; i < n; ++i) a(b, i, i) = 1;
      a(b, b / n % n, b % n) = b < n * n ? HUGE_VAL : std::nan("");
    }
    EXPECT_TRUE(are_same_bits(determinants_on<TypeParam>(a), std::vector(a.size(), std::nan(""))));
  }
}

TYPED_TEST(Determinant, LeavesTheRangeOnlyIfTheResultDoes) {
  for (const int n : {4, 20, 36}) {
    const double diagonals[][4] = {{0x1p900, 0x1p900, 0x1p-900, -0x1p-899},
                                   {0x1p900, 0x1p900, 1, -1},
                                   {0x1p-900, 0x1p-170, 1, 1},
                                   {0x1p-900, 0x1p-900, 0x1p-900, 1},
                                   {1, 0, 1, 1},
                                   {1, 1, HUGE_VAL, 1}};
    Matrices<double> a{n, n, std::vector<double>(6 * n * n)};
    for (int row = 0; row < 6 * n; ++row)
      a(row / n, row % n, row % n) = row % n < 4 ? diagonals[row / n][row % n] : 1;
    EXPECT_TRUE(are_same_bits(determinants_on<TypeParam>(a),
                              {-2, -HUGE_VAL, 0x1p-1070, 0, 0, std::nan("")}))
        << n;
  }
}

}  // namespace
}  // namespace test
