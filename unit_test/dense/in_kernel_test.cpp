#include "dense/calls.hpp"

namespace test {

enum class Function { invert, invert_spd, solve, determinant, eigh };

template <class T, class Backend>
using BatchView = typename Buffer<T, Backend>::template View<T***, Kokkos::LayoutStride>;

// Leaves the result in place of the matrix. `solve` solves A X = transpose(A).
template <Function F, class T, int N, class Backend>
struct CallInKernel {
  BatchView<T, Backend> batch;
  Status* status;
  RealOf<T>* reals;

  KOKKOS_FUNCTION void operator()(int b) const {
    const auto view = Kokkos::subview(batch, b, Kokkos::ALL, Kokkos::ALL);
    auto m = lockstep::load<N>(view);
    if constexpr (F == Function::invert) status[b] = lockstep::invert(m, reals + b);
    if constexpr (F == Function::invert_spd) status[b] = lockstep::invert_spd(m, reals + b);
    if constexpr (F == Function::solve) status[b] = lockstep::solve(m, transpose(m), m, reals + b);
    if constexpr (F == Function::determinant) reals[b] = lockstep::determinant(m);
    if constexpr (F == Function::eigh) {
      lockstep::Matrix<T, N, 1> values;
      status[b] = lockstep::eigh(m, values, m);
      for (int k = 0; k < N; ++k) reals[b * N + k] = values(k, 0);
    }
    lockstep::store(m, view);
  }
};

template <class T, int N, class Backend>
struct InvertByTeam {
  BatchView<T, Backend> batch;
  Status* status;
  RealOf<T>* reals;

  KOKKOS_FUNCTION void operator()(
      const typename Kokkos::TeamPolicy<typename Backend::Exec>::member_type& team) const {
    const int b = team.league_rank();
    RealOf<T> condition = 0;
    const Status result = lockstep::team_invert<N>(
        team, Kokkos::subview(batch, b, Kokkos::ALL, Kokkos::ALL), &condition);
    if (team.team_rank() != team.team_size() - 1) return;
    Kokkos::single(Kokkos::PerThread(team), [&] {
      status[b] = result;
      reals[b] = condition;
    });
  }
};

// The form in plain Kokkos, which `team_invert` itself takes only on a GPU.
template <int N, class Backend>
struct InvertByWholeTeam {
  BatchView<double, Backend> batch;
  Status* status;
  double* reals;

  KOKKOS_FUNCTION void operator()(
      const typename Kokkos::TeamPolicy<typename Backend::Exec>::member_type& team) const {
    using lockstep::detail::Index;
    const int b = team.league_rank();
    const lockstep::detail::MatrixRef<double> m{
        &batch(b, 0, 0), static_cast<Index>(batch.stride(1)), static_cast<Index>(batch.stride(2))};
    double condition = 0;
    const Status result = lockstep::detail::invert_by_whole_team<N>(team, m, condition);
    Kokkos::single(Kokkos::PerTeam(team), [&] {
      status[b] = result;
      reals[b] = condition;
    });
  }
};

struct Algebra {
  double* out;

  KOKKOS_FUNCTION void operator()(int /*only*/) const {
    const lockstep::Matrix<double, 2, 3> a{{1, 2, 3, 4, 5, 6}};
    auto m = a * transpose(a) - 2 * lockstep::identity<double, 2>();
    m += m * 0.5;
    m -= -lockstep::identity<double, 2>();
    for (int e = 0; e < 4; ++e) out[e] = m.values[e];
  }
};

namespace {

template <class Kernel, class Backend, class T, class Policy>
Results<T> run_kernel(const Matrices<T>& a, int reals_a_matrix, const Policy& policy) {
  const Placed<T, Backend> batch(a, Layout::left);
  const Buffer<Status, Backend> status(a.size(), Status::ok);
  const Buffer<RealOf<T>, Backend> reals(a.size() * reals_a_matrix, -7);
  Kokkos::parallel_for("test::in_kernel", policy,
                       Kernel{batch.view(), status.data(), reals.data()});
  return {batch.download(), status.download(), reals.download()};
}

template <Function F, int N, class Backend, class T>
Results<T> in_kernel(const Matrices<T>& a) {
  return run_kernel<CallInKernel<F, T, N, Backend>, Backend>(
      a, F == Function::eigh ? N : 1,  // NOLINT(bugprone-branch-clone): N may be 1.
      Kokkos::RangePolicy<typename Backend::Exec>(Backend::exec(), 0, a.size()));
}

template <class T>
Matrices<T> mixed_matrices(int n) {
  Random random(12);
  auto a = hermitian_matrices<T>(20, n, false, random);
  append(a, hermitian_matrices<T>(20, n, true, random));
  append(a, small_integer_matrices<T>(40, n, random));
  for (int j = 0; j < n; ++j) {
    a(79, 0, j) = a(79, n - 1, j);
    // An inverse that overflows, and one that comes near.
    a(20, n - 1, j) = T(j == n - 1 ? std::numeric_limits<RealOf<T>>::min() / 8 : 0);
    a(21, n - 1, j) *= std::numeric_limits<RealOf<T>>::min();
  }
  a(0, n - 1, 0) = T(std::numeric_limits<RealOf<T>>::quiet_NaN());
  a(1, n - 1, n - 1) = T(std::numeric_limits<RealOf<T>>::infinity());
  return a;
}

template <class Backend, class T, int N>
void expect_inverse_as_batched() {
  const auto a = mixed_matrices<T>(N);
  EXPECT_TRUE(are_same(in_kernel<Function::invert, N, Backend>(a), invert_on<Baseline>(a))) << N;
}

template <class Backend, class T, int N>
void expect_spd_inverse_and_determinant_as_batched() {
  const auto a = mixed_matrices<T>(N);
  EXPECT_TRUE(are_same(in_kernel<Function::invert_spd, N, Backend>(a), invert_spd_on<Baseline>(a)))
      << N;
  EXPECT_TRUE(are_same_bits(in_kernel<Function::determinant, N, Backend>(a).reals,
                            determinants_on<Baseline>(a)))
      << N;
}

template <class Backend, class T, int N>
void expect_team_inverse_as_batched() {
  const auto a = mixed_matrices<T>(N);
  using Kernel = InvertByTeam<T, N, Backend>;
  using Policy = Kokkos::TeamPolicy<typename Backend::Exec>;
  const auto expected = invert_on<Baseline>(a);
  // Less than a warp, exactly one, and several, the last of them incomplete.
  for (const auto& [threads, lanes] : {std::pair{2, 1}, {32, 1}, {1, 32}, {19, 4}}) {
    const int most =
        Policy(Backend::exec(), 1, 1, lanes).team_size_max(Kernel{}, Kokkos::ParallelForTag{});
    const Policy policy(Backend::exec(), a.size(), std::min(threads, most), lanes);
    EXPECT_TRUE(are_same(run_kernel<Kernel, Backend>(a, 1, policy), expected))
        << N << " by " << threads << " x " << lanes;
  }
}

LOCKSTEP_SUITE(InKernel);

TYPED_TEST(InKernel, InvertsAMatrixWithAZeroDiagonal) {
  Matrices<double> a{5, 5, std::vector<double>(25, 1)};
  for (int i = 0; i < 5; ++i) a(0, i, i) = 0;
  const auto result = in_kernel<Function::invert, 5, TypeParam>(a);
  for (int e = 0; e < 25; ++e)
    EXPECT_NEAR(result.matrices.values[e], e % 6 == 0 ? -0.75 : 0.25, 1e-15);
}

TYPED_TEST(InKernel, InversesHaveTheBatchedBits) {
  expect_inverse_as_batched<TypeParam, float, 1>();
  expect_inverse_as_batched<TypeParam, float, 4>();
  expect_inverse_as_batched<TypeParam, double, 5>();
  expect_inverse_as_batched<TypeParam, float, 7>();
  expect_inverse_as_batched<TypeParam, float, 13>();
  expect_inverse_as_batched<TypeParam, Kokkos::complex<double>, 6>();
}

TYPED_TEST(InKernel, TeamInversesHaveTheBatchedBits) {
  expect_team_inverse_as_batched<TypeParam, double, 3>();
  expect_team_inverse_as_batched<TypeParam, double, 21>();
  expect_team_inverse_as_batched<TypeParam, Kokkos::complex<float>, 32>();
}

TYPED_TEST(InKernel, ThePlainTeamInverseHasTheBatchedBits) {
  const auto a = mixed_matrices<double>(11);
  const Kokkos::TeamPolicy<typename TypeParam::Exec> policy(TypeParam::exec(), a.size(),
                                                            Kokkos::AUTO);
  EXPECT_TRUE(are_same(run_kernel<InvertByWholeTeam<11, TypeParam>, TypeParam>(a, 1, policy),
                       invert_on<Baseline>(a)));
}

TYPED_TEST(InKernel, OtherFunctionsHaveTheBatchedBits) {
  const auto a = mixed_matrices<double>(4);
  auto transposed = a;
  for (std::size_t e = 0; e < a.values.size(); ++e)
    transposed.values[e / 16 * 16 + e % 4 * 4 + e / 4 % 4] = a.values[e];
  EXPECT_TRUE(
      are_same(in_kernel<Function::solve, 4, TypeParam>(a), solve_on<Baseline>(a, transposed)));
  EXPECT_TRUE(are_same(in_kernel<Function::eigh, 4, TypeParam>(a), eigh_on<Baseline>(a)));
  expect_spd_inverse_and_determinant_as_batched<TypeParam, double, 3>();
  expect_spd_inverse_and_determinant_as_batched<TypeParam, double, 5>();
  expect_spd_inverse_and_determinant_as_batched<TypeParam, float, 9>();
}

TYPED_TEST(InKernel, MultipliesTransposesAndAdds) {
  const Buffer<double, TypeParam> out(4, -7);
  Kokkos::parallel_for("test::algebra",
                       Kokkos::RangePolicy<typename TypeParam::Exec>(TypeParam::exec(), 0, 1),
                       Algebra{out.data()});
  EXPECT_EQ(out.download(), (std::vector<double>{19, 48, 48, 113.5}));
}

TEST(MatrixAlgebra, ConjugatesInTheAdjoint) {
  using Complex = Kokkos::complex<float>;
  const lockstep::Matrix<Complex, 2, 1> v{{Complex(1, 2), Complex(0, -3)}};
  EXPECT_TRUE(same_bits((adjoint(v) * v)(0, 0), Complex(14, 0)));
}

}  // namespace
}  // namespace test
