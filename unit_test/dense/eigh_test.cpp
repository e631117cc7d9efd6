#include "dense/calls.hpp"

namespace test {
namespace {

// A small residual with orthonormal vectors bounds the error of every eigenvalue.
template <class T>
void expect_decomposed(const Matrices<T>& a, const Results<T>& results) {
  const int n = a.rows;
  const Matrices<T> values{n, 1, results.reals};
  for (int b = 0; b < a.size(); ++b) {
    const reference::Dense v = results.matrices[b];
    ASSERT_EQ(results.status[b], Status::ok);
    ASSERT_LE(norm(a[b] * v - v * diagonal(values[b])), 4 * n * epsilon<T> * norm(a[b])) << b;
    ASSERT_LE(norm(adjoint(v) * v - reference::identity(n)), 6 * n * epsilon<T>) << b;
    ASSERT_TRUE(std::is_sorted(&results.reals[b * n], &results.reals[b * n] + n));
    for (int k = 0; k < n; ++k) {
      int leader = 0;
      for (int i = 0; i < n; ++i) leader = std::abs(v(i, k)) > std::abs(v(leader, k)) ? i : leader;
      ASSERT_GT(v(leader, k).real(), 0);
    }
  }
}

// A multiple of the identity plus one of rank 1, and noise of the given size.
template <class T>
Matrices<T> clustered(int size, int n, double noise, Random& random) {
  Matrices<T> a = hermitian_matrices<T>(size, n, false, random);
  auto u = random_matrices<T>(size, n, 1, random);
  for (int row = 0; row < size * n; ++row) {
    const int b = row / n;
    const int i = row % n;
    for (int j = 0; j < n; ++j)
      a(b, i, j) =
          static_cast<T>(noise * a(b, i, j) + u(b, i, 0) * u(b, j, 0) + (i == j ? b % 2 : 0));
  }
  return a;
}

LOCKSTEP_SUITE(Eigh);

TYPED_TEST(Eigh, IsAccurateAndTheSameWhateverTheSpectrumAndTheNeighbours) {
  for_each_real([](auto real) {
    using T = typename decltype(real)::type;
    Random random(21);
    for (int n = 1; n <= 8; ++n) {
      SCOPED_TRACE(n);
      auto a = hermitian_matrices<T>(101, n, false, random);
      for (std::size_t e = 0; e < a.values.size() / 2 / (n * n) * n * n; ++e) {
        a.values[e] =
            std::ldexp(std::round(2 * a.values[e]), static_cast<int>(e / (n * n) % 3) * 100 - 100);
      }
      for (const double noise : {0.0, 1e-12, 1e-6}) append(a, clustered<T>(41, n, noise, random));
      const auto expected = eigh_on<Baseline>(a);
      expect_decomposed(a, expected);
      for (const Layout layout : all_layouts) {
        ASSERT_TRUE(
            are_same(eigh_on<TypeParam>(lower_triangles(a), layout, all_layouts[n % 4]), expected));
      }
    }
  });
}

TYPED_TEST(Eigh, FindsKnownValues) {
  const Matrices<double> a{
      3, 3, {2, 1,       0, 1,       2, 1, 0, 1, 2, 1,     0,       0, 0,       1, 0, 0, 0, 1,
             1, 0.5e-12, 0, 0.5e-12, 1, 0, 0, 0, 3, 1e-40, 0.5e-20, 0, 0.5e-20, 1, 0, 0, 0, 2}};
  const auto results = eigh_on<TypeParam>(a);
  expect_decomposed(a, results);
  const double expected[] = {2 - std::sqrt(2), 2, 2 + std::sqrt(2), 1, 1, 1, 1 - 0.5e-12,
                             1 + 0.5e-12,      3, 0.75e-40,         1, 2};
  for (int i = 0; i < 12; ++i) EXPECT_NEAR(results.reals[i], expected[i], 1e-15 * expected[i]);
}

TYPED_TEST(Eigh, ReportsWhatIsNotFinite) {
  const auto results = eigh_on<TypeParam>(
      Matrices<float>{2, 2, {1, 0, HUGE_VALF, 1, 3, 0, 0, 2, 3e38F, 3e38F, 3e38F, 3e38F}});
  const float nan = std::nanf("");
  EXPECT_EQ(results.status, (std::vector{Status::not_finite, Status::ok, Status::not_finite}));
  EXPECT_TRUE(are_same_bits(results.reals, {nan, nan, 2, 3, nan, nan}));
  EXPECT_TRUE(
      are_same_bits(results.matrices.values, {nan, nan, nan, nan, 0, 1, 1, 0, nan, nan, nan, nan}));
  EXPECT_TRUE(throws("size 9, above 8", [] {
    eigh_on<TypeParam>(Matrices<float>{9, 9, std::vector<float>(81)});
  }));
}

}  // namespace
}  // namespace test
