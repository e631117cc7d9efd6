#include "dense/batches.hpp"

namespace test {

template <class T, int N>
struct InvertEach {
  T* values;
  Status* status;

  KOKKOS_FUNCTION void operator()(int b) const {
    lockstep::Matrix<T, N> m;
    for (int e = 0; e < N * N; ++e) m(e / N, e % N) = values[b * N * N + e];
    status[b] = lockstep::invert(m);
    for (int e = 0; e < N * N; ++e) values[b * N * N + e] = m(e / N, e % N);
  }
};

namespace {

template <class T>
void expect_near(const Matrices<T>& actual, const std::vector<T>& expected, double tolerance) {
  for (std::size_t e = 0; e < expected.size(); ++e) {
    EXPECT_NEAR(actual.values[e], expected[e], tolerance * std::abs(expected[e])) << "entry " << e;
  }
}

TEST(DenseReference, InvertsAMatrixThatNeedsPivoting) {
  const reference::Dense a{3, 3, {0, 1, 4, 1, 2, 3, 5, 6, 0}};
  EXPECT_LT(
      norm(reference::inverse(a) - reference::Dense{3, 3, {18, -24, 5, -15, 20, -4, 4, -5, 1}}),
      1e-15);
}

LOCKSTEP_SUITE(Invert);

TYPED_TEST(Invert, IsAccurateAndTheSameInEveryLayout) {
  for_each_real([](auto real) {
    using T = typename decltype(real)::type;
    Random random(11);
    for (int n = 1; n <= 8; ++n) {
      SCOPED_TRACE(n);
      const auto a = random_matrices<T>(131, n, n, random);
      const auto first = invert_on<TypeParam>(a);
      for (int b = 0; b < a.size(); ++b) {
        const auto exact = reference::inverse(a[b]);
        ASSERT_EQ(first.status[b], Status::ok);
        ASSERT_LT(norm(first.inverse[b] - exact),
                  n * epsilon<T> * norm(a[b]) * norm(exact) * norm(exact));
      }
      for (const Layout from : all_layouts) {
        for (const Layout to : all_layouts)
          ASSERT_TRUE(are_same_bits(invert_on<TypeParam>(a, from, to).inverse.values,
                                    first.inverse.values));
      }
    }
  });
}

template <class Backend, class T, int N>
void expect_same_in_a_kernel_and_on_the_host() {
  Random random(12);
  auto a = random_matrices<T>(200, N, N, random);
  for (int e = 0; e < 100 * N * N; ++e) a.values[e] = static_cast<T>(random.integer(-1, 1));
  const Buffer<T, Backend> values(a.values);
  const Buffer<Status, Backend> status(a.size(), Status{99});
  Kokkos::parallel_for("test::invert",
                       Kokkos::RangePolicy<typename Backend::Exec>(Backend::exec(), 0, a.size()),
                       InvertEach<T, N>{values.data(), status.data()});
  const auto batched = invert_on<Backend>(a);
  std::vector<Status> host_status(a.size());
  for (int b = 0; b < a.size(); ++b) InvertEach<T, N>{a.values.data(), host_status.data()}(b);
  EXPECT_TRUE(are_same_bits(values.download(), a.values));
  EXPECT_TRUE(are_same_bits(batched.inverse.values, a.values));
  EXPECT_EQ(status.download(), host_status);
  EXPECT_EQ(batched.status, host_status);
}

TYPED_TEST(Invert, GivesTheSameBitsInAKernelAndOnTheHost) {
  expect_same_in_a_kernel_and_on_the_host<TypeParam, float, 1>();
  expect_same_in_a_kernel_and_on_the_host<TypeParam, double, 3>();
  expect_same_in_a_kernel_and_on_the_host<TypeParam, double, 5>();
  expect_same_in_a_kernel_and_on_the_host<TypeParam, float, 8>();
}

TYPED_TEST(Invert, Pivots) {
  const auto inverse = [](int n, const std::vector<double>& a) {
    return invert_on<TypeParam>(Matrices<double>{n, n, a}).inverse;
  };
  expect_near(inverse(2, {0, 2, -3, 0}), {0, -1.0 / 3, 0.5, 0}, 0);
  expect_near(inverse(2, {2, 1, 1, 0}), {0, 1, 1, -2}, 0);
  expect_near(inverse(2, {0x1p-60, 1, 1, 1}), {-1, 1, 1, -0x1p-60}, 0);
  expect_near(inverse(3, {1, 2, 3, 0, 1, 4, 5, 6, 0}), {-24, 18, 5, 20, -15, -4, -5, 4, 1}, 1e-13);
}

TYPED_TEST(Invert, ReportsEachFailureAndSparesItsNeighbours) {
  const double nan = std::nan("");
  const auto result = invert_on<TypeParam>(
      Matrices<double>{3, 3, {1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, nan,
                              0, 0, 0, 1, 2, 0, 0, 0, 2, 0, 0, 0, 2, 1, 2, 3, 4, 5, 6, 7, 8, 9}});
  EXPECT_EQ(result.status, (std::vector{Status::ok, Status::singular, Status::not_finite,
                                        Status::ok, Status::singular}));
}

}  // namespace
}  // namespace test
