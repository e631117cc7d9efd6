#include "sparse/ilu_expectations.hpp"

#ifdef LOCKSTEP_HAS_PRECONDITIONER
#include <KokkosKernels_Handle.hpp>
#include <KokkosSparse_gmres.hpp>
#endif

namespace test {
namespace {

LOCKSTEP_SUITE(Adapter);

#ifdef LOCKSTEP_HAS_PRECONDITIONER
TYPED_TEST(Adapter, HonoursAlphaBetaAndTheMode) {
  const Sparse a = grid(9, 8, 7);
  const OnDevice<TypeParam> device(a);
  lockstep::IluPreconditioner preconditioner(device.crs, 1);
  preconditioner.initialize();
  preconditioner.compute();
  const std::vector<double> b = random_vector<double>(a.columns);
  const Buffer<double, TypeParam> x(b);
  const Buffer<double, TypeParam> y(a.columns, NAN);
  preconditioner.apply(x.view(), y.view(), "N", 2, 0);
  preconditioner.apply(x.view(), y.view(), "t", -4, 0.5);
  Kokkos::fence();

  const auto factors = reference::ilu<double>(a, {1});
  std::vector<double> expected = reference::solve(factors, b);
  const std::vector<double> transposed = reference::solve(factors, b, {'T'});
  for (int i = 0; i < a.columns; ++i) expected[i] -= 4 * transposed[i];
  EXPECT_TRUE(are_same_bits(y.download(), expected));
  EXPECT_TRUE(
      throws("must begin with N, T or C", [&] { preconditioner.apply(x.view(), y.view(), "X"); }));
}

TYPED_TEST(Adapter, SpeedsUpGmres) {
  using Exec = typename TypeParam::Exec;
  using Memory = typename TypeParam::Device::memory_space;
  const Sparse a = grid(12, 11, 10);
  OnDevice<TypeParam> device(a);
  const Buffer<double, TypeParam> right_side(a.columns, 1);
  const auto iterations = [&](KokkosSparse::Experimental::Preconditioner<Crs<TypeParam>>* m) {
    KokkosKernels::Experimental::KokkosKernelsHandle<int, int, double, Exec, Memory, Memory> handle;
    handle.create_gmres_handle(50, 1e-10);
    const Buffer<double, TypeParam> solution(a.columns, 0);
    auto b = right_side.view();
    auto x = solution.view();
    KokkosSparse::Experimental::gmres(&handle, device.crs, b, x, m);
    Kokkos::fence();
    const std::vector<double> found = solution.download();
    for (const auto& row : a.rows) {
      double product = 0;
      for (const auto& [j, value] : row) product += value * found[j];
      EXPECT_NEAR(product, 1, 1e-7);
    }
    return handle.get_gmres_handle()->get_num_iters();
  };
  lockstep::IluPreconditioner preconditioner(device.crs, 1);
  EXPECT_LT(2 * iterations(&preconditioner), iterations(nullptr));
}
#else
TYPED_TEST(Adapter, SpeedsUpGmres) { GTEST_SKIP() << "it needs Kokkos Kernels 4.0"; }
#endif

}  // namespace
}  // namespace test
