#include "dense/calls.hpp"

namespace test {
namespace {

template <class T>
void expect_near(const Matrices<T>& actual, const std::vector<T>& expected, double tolerance) {
  for (std::size_t e = 0; e < expected.size(); ++e) {
    EXPECT_NEAR(actual.values[e], expected[e], tolerance * std::abs(expected[e])) << "entry " << e;
  }
}

template <class T>
void expect_accurate_inverses(const Matrices<T>& a, const Results<T>& results, int count) {
  for (int b = 0; b < count; ++b) {
    const auto exact = reference::inverse(a[b]);
    const long double condition = norm(a[b]) * norm(exact);
    const long double bound = 2 * a.rows * epsilon<T> * condition;
    ASSERT_EQ(results.status[b], Status::ok);
    ASSERT_LT(norm(results.matrices[b] - exact), bound * norm(exact));
    ASSERT_LT(norm(a[b] * results.matrices[b] - reference::identity(a.rows)), bound);
    ASSERT_GT(results.reals[b], 0.1 / condition);
    ASSERT_LE(results.reals[b], 1.001);
  }
}

TEST(DenseReference, InvertsAMatrixThatNeedsPivoting) {
  const reference::Dense a{3, 3, {0, 1, 4, 1, 2, 3, 5, 6, 0}};
  EXPECT_LT(
      norm(reference::inverse(a) - reference::Dense{3, 3, {18, -24, 5, -15, 20, -4, 4, -5, 1}}),
      1e-15);
  EXPECT_LT(std::abs(reference::determinant(a) + 1.0L), 1e-16);
}

LOCKSTEP_SUITE(Invert);

TYPED_TEST(Invert, IsAccurateAndTheSameInEveryLayoutAtEverySize) {
  for_each_scalar([](auto scalar) {
    using T = typename decltype(scalar)::type;
    Random random(11);
    for (int n = 1; n <= 97; n += n < 34 || n % 16 == 0 ? 1 : n < 65 ? 16 - n % 16 : 32) {
      SCOPED_TRACE(n);
      const int checked = n <= 12 ? 35 : n <= 40 ? 4 : 1;
      auto a = random_matrices<T>(checked, n, n, random);
      append(a, small_integer_matrices<T>(n <= 32 ? 35 : 2, n, random));
      const auto expected = invert_on<Baseline>(a);
      expect_accurate_inverses(a, expected, checked);
      for (int from = 0; from < 4; ++from) {
        ASSERT_TRUE(
            are_same(invert_on<TypeParam>(a, all_layouts[from], all_layouts[from]), expected));
        ASSERT_TRUE(are_same(
            invert_on<TypeParam>(a, all_layouts[from], all_layouts[(from + 1) % 4]), expected));
      }
    }
  });
}

TYPED_TEST(Invert, Pivots) {
  const auto inverse = [](int n, const std::vector<double>& a) {
    return invert_on<TypeParam>(Matrices<double>{n, n, a}).matrices;
  };
  expect_near(inverse(2, {0, 2, -3, 0}), {0, -1.0 / 3, 0.5, 0}, 0);
  expect_near(inverse(2, {2, 1, 1, 0}), {0, 1, 1, -2}, 0);
  expect_near(inverse(2, {0x1p-60, 1, 1, 1}), {-1, 1, 1, -0x1p-60}, 0);
  expect_near(inverse(3, {1, 2, 3, 0, 1, 4, 5, 6, 0}), {-24, 18, 5, 20, -15, -4, -5, 4, 1}, 1e-13);
}

TYPED_TEST(Invert, ReportsEachFailureAndSparesItsNeighbours) {
  for (const int n : {3, 10, 20, 35}) {
    Matrices<double> a{n, n, std::vector<double>(7 * n * n)};
    for (int row = 0; row < 6 * n; ++row) a(row / n, row % n, row % n) = row / n == 3 ? 2 : 1;
    a(1, n - 1, n - 1) = 0;
    a(2, 0, 1) = std::nan("");
    a(4, n - 1, 0) = -HUGE_VAL;
    a(5, 1, 1) = 1e-310;
    const auto result = invert_on<TypeParam>(a);
    EXPECT_EQ(result.status,
              (std::vector{Status::ok, Status::singular, Status::not_finite, Status::ok,
                           Status::not_finite, Status::not_finite, Status::singular}));
    for (const int b : {1, 2, 4, 5, 6}) EXPECT_TRUE(is_all_nan(result.matrices, b));
    for (const int b : {0, 3})
      EXPECT_EQ(norm(result.matrices[b] * a[b] - reference::identity(n)), 0);
    EXPECT_TRUE(are_same_bits(std::vector(result.reals.begin(), result.reals.begin() + 3),
                              {1.0, 0.0, std::nan("")}));
  }
}

TYPED_TEST(Invert, ReportsRankDeficientIntegerMatrices) {
  EXPECT_EQ(invert_on<TypeParam>(Matrices<double>{3, 3, {1, 2, 3, 4, 5, 6, 7, 8, 9}}).status[0],
            Status::singular);
  for_each_scalar([](auto scalar) {
    using T = typename decltype(scalar)::type;
    Random random(14);
    for (const int n : {2, 3, 4, 5, 6, 8, 11, 17, 32, 40}) {
      const int count = 40000 / (n * n);
      Matrices<T> a{n, n, std::vector<T>(count * n * n)};
      for (int term = 0; term < count * (n - 1); ++term) {
        std::vector<RealOf<T>> factors(2 * n);
        for (auto& factor : factors) factor = static_cast<RealOf<T>>(random.integer(-9, 9));
        for (int e = 0; e < n * n; ++e)
          a(term / (n - 1), e / n, e % n) += factors[e / n] * factors[n + e % n];
      }
      EXPECT_EQ(invert_on<TypeParam>(a).status, std::vector(count, Status::singular)) << n;
    }
  });
}

TYPED_TEST(Invert, DoesNotTakeScaleForSingularity) {
  for (const float scale : {0x1p40F, 0x1p-40F, 0x1p126F}) {
    Matrices<float> a{4, 4, {2, 1, 0, 0, 1, 2, 1, 0, 0, 1, 2, 1, 0, 0, 1, 2}};
    for (float& value : a.values) value *= scale;
    const auto result = invert_on<TypeParam>(a);
    EXPECT_LT(norm(result.matrices[0] * a[0] - reference::identity(4)), 1e-5);
  }
  expect_near(invert_on<TypeParam>(Matrices<float>{2, 2, {1e-20F, 0, 0, 1}}).matrices,
              {1e20F, 0, 0, 1}, 1e-6);
}

TYPED_TEST(Invert, IsAccurateWhenRowsAndColumnsHaveMixedUnits) {
  for_each_scalar([](auto scalar) {
    using T = typename decltype(scalar)::type;
    Random random(15);
    for (const int n : {2, 5, 8, 12, 24, 36}) {
      const auto a = hermitian_matrices<T>(20, n, true, random);
      std::vector<int> exponents(2 * 20 * n);
      for (int& exponent : exponents)
        exponent =
            random.integer(0, 3) == 0 ? 120 * random.integer(0, 1) - 60 : random.integer(-60, 60);
      // Scales the rows by set `first` of the exponents, and the columns by the other.
      const auto scaled = [&](Matrices<T> m, int first) {
        for (int e = 0; e < 20 * n * n; ++e) {
          const int b = e / (n * n);
          m.values[e] *= std::ldexp(RealOf<T>{1}, exponents[(2 * b + first) * n + e / n % n] +
                                                      exponents[(2 * b + 1 - first) * n + e % n]);
        }
        return m;
      };
      const auto inverses = scaled(invert_on<TypeParam>(scaled(a, 0)).matrices, 1);
      for (int b = 0; b < 20; ++b) {
        // Scaling by maxima leaves the rows unequal by the ratios of the entries in one column.
        ASSERT_LT(norm(inverses[b] * a[b] - reference::identity(n)), 50 * n * epsilon<T>)
            << n << " " << b;
      }
    }
  });
}

TYPED_TEST(Invert, TakesLongAndEmptyBatches) {
  Random random(16);
  const auto a = hermitian_matrices<double>(65537, 3, true, random);
  const auto results = invert_on<TypeParam>(a);
  for (int b = 0; b < a.size(); ++b)
    ASSERT_LT(norm(results.matrices[b] * a[b] - reference::identity(3)), 1e-14);
  EXPECT_TRUE(invert_on<TypeParam>(Matrices<double>{3, 3, {}}).status.empty());

  const Buffer<double, TypeParam> none(2, -7);
  const Buffer<Status, TypeParam> status(2, Status{99});
  const auto empty = none.template strided<double***>(0, 2, 1, 0, 1, 0, 1);
  lockstep::invert(TypeParam::exec(), empty, empty, status.view());
  lockstep::determinant(TypeParam::exec(), empty, none.view());
  EXPECT_EQ(status.download(), std::vector(2, Status::ok));
  EXPECT_EQ(none.download(), std::vector(2, 1.0));
}

TYPED_TEST(Invert, ThrowsOnBadExtentsOrOverlapAndWritesNothing) {
  const Buffer<float, TypeParam> data(64, 1);
  const Buffer<Status, TypeParam> status(2, Status{99});
  const auto batch = [&](int first, int size, int rows, int columns) {
    return data.template strided<float***>(first, size, rows * columns, rows, columns, columns, 1);
  };
  const auto invert = [&](auto a, auto inverse) {
    return [=] { lockstep::invert(TypeParam::exec(), a, inverse, status.view()); };
  };
  EXPECT_TRUE(throws("lockstep::invert: A has extents (2, 2, 3) but needs (2, 2, 2)",
                     invert(batch(0, 2, 2, 3), batch(32, 2, 2, 3))));
  EXPECT_TRUE(throws("inverse has extents (2, 3, 3) but needs (2, 2, 2)",
                     invert(batch(0, 2, 2, 2), batch(32, 2, 3, 3))));
  EXPECT_TRUE(throws("status has extents (2) but needs (3)",
                     invert(batch(0, 3, 2, 2), batch(32, 3, 2, 2))));
  EXPECT_TRUE(
      throws("overlap without being the same", invert(batch(0, 2, 2, 2), batch(4, 2, 2, 2))));
  EXPECT_TRUE(
      throws("overlap without being the same",
             invert(batch(0, 2, 2, 2), data.template strided<float***>(0, 2, 4, 2, 1, 2, 2))));
  EXPECT_EQ(data.download(), std::vector<float>(64, 1));
}

LOCKSTEP_SUITE(InvertSpd);

TYPED_TEST(InvertSpd, IsAccurateHermitianAndTheSameAtEverySize) {
  for_each_scalar([](auto scalar) {
    using T = typename decltype(scalar)::type;
    Random random(17);
    for (int n = 1; n <= 40; ++n) {
      SCOPED_TRACE(n);
      auto a = hermitian_matrices<T>(3, n, true, random);
      append(a, hermitian_matrices<T>(34, n, false, random));
      a(3, n - 1, n - 1) = T(-1);
      const auto expected = invert_spd_on<Baseline>(a);
      expect_accurate_inverses(a, expected, 3);
      ASSERT_EQ(norm(expected.matrices[0] - adjoint(expected.matrices[0])), 0);
      ASSERT_EQ(expected.status[3], Status::not_positive_definite);
      ASSERT_TRUE(are_same(
          invert_spd_on<TypeParam>(lower_triangles(a), all_layouts[n % 4], all_layouts[n / 4 % 4]),
          expected));
    }
  });
}

TYPED_TEST(InvertSpd, TellsTheCausesOfFailureApart) {
  const auto result = invert_spd_on<TypeParam>(
      Matrices<double>{2, 2, {1e-200, 0.5, 0.5, 1e200,  // Mixed units.
                              1,      2,   2,   1,     0, 4,           4, 0, 1,        1,
                              1,      1,   1,   1,     1, 1 + 0x1p-52, 1, 0, HUGE_VAL, 1}});
  const Status indefinite = Status::not_positive_definite;
  EXPECT_EQ(result.status, (std::vector{Status::ok, indefinite, indefinite, indefinite,
                                        Status::singular, Status::not_finite}));
  expect_near(result.matrices, {4e200 / 3, -2.0 / 3, -2.0 / 3, 4e-200 / 3}, 1e-15);
  for (int b = 1; b < 6; ++b) EXPECT_TRUE(is_all_nan(result.matrices, b));
}

}  // namespace
}  // namespace test
