#include "sparse/ilu_expectations.hpp"

namespace test {
namespace {

using lockstep::Triangle;

template <class Backend, class T = double, class Ordinal = int, class Offset = int>
void expect_triangles_match_reference(const Sparse& a, bool unit_diagonal, int jacobi_sweeps) {
  const OnDevice<Backend, T, Ordinal, Offset> device(a);
  const auto tidy = reference::tidy<Plain<T>>(a);
  for (const Triangle triangle : {Triangle::lower, Triangle::upper}) {
    const lockstep::TriangularSolver solver(Backend::exec(), device.crs, triangle,
                                            {unit_diagonal, true, jacobi_sweeps});
    expect_solves<Backend, T>(
        tidy.size(),
        [&](auto b, auto x, auto transpose) { solver.solve(Backend::exec(), b, x, transpose); },
        [&](const std::vector<Plain<T>>& b, char mode) {
          return reference::substitute(tidy, triangle == Triangle::lower, unit_diagonal, b,
                                       {mode, jacobi_sweeps});
        });
  }
}

LOCKSTEP_SUITE(Triangular);

TYPED_TEST(Triangular, GivesTheReferencesBits) {
  for_each_scalar([](auto scalar) {
    expect_triangles_match_reference<TypeParam, typename decltype(scalar)::type, std::int64_t,
                                     std::size_t>(untidy(5000), false, 0);
  });
  for (const bool unit_diagonal : {false, true}) {
    for (const int sweeps : {0, 2})
      expect_triangles_match_reference<TypeParam>(grid(40, 40, 30), unit_diagonal, sweeps);
  }
}

TYPED_TEST(Triangular, TakesEveryPathOnSmallMatrices) {
  expect_triangles_match_reference<TypeParam>(untidy(40), false, 0);
  expect_triangles_match_reference<TypeParam>(grid(6, 5, 4), true, 2);
}

TYPED_TEST(Triangular, DividesByComplexNumbersOfAnySize) {
  using T = Kokkos::complex<double>;
  const std::vector<T> diagonal = {{0x3p1000, 0x4p1000}, {0x3p-1060, 0x4p-1060}, {0, 0x1p1023}};
  const OnDevice<TypeParam, T> a(3, 3, {{0, 1, 2, 3}, {0, 1, 2}, diagonal});
  const Buffer<T, TypeParam> x({{0x19p1000, 0}, {0x19p-1000, 0}, {0x1p1000, 0}});
  lockstep::TriangularSolver(TypeParam::exec(), a.crs, Triangle::lower)
      .solve(TypeParam::exec(), x.view(), x.view());
  EXPECT_TRUE(are_same_bits<T>(x.download(), {{3, -4}, {0x3p60, -0x4p60}, {0, -0x1p-23}}));
}

TYPED_TEST(Triangular, SolvesWithIlusFactors) {
  const auto exec = TypeParam::exec();
  const lockstep::Ilu ilu(exec, OnDevice<TypeParam>(untidy(2000)).crs, 1);
  const Buffer<double, TypeParam> x(random_vector<double>(2000));
  const Buffer<double, TypeParam> expected(2000, -7);
  ilu.apply(exec, x.view(), expected.view());
  lockstep::TriangularSolver(exec, ilu.lower(exec), Triangle::lower, {true})
      .solve(exec, x.view(), x.view());
  lockstep::TriangularSolver(exec, ilu.upper(exec), Triangle::upper)
      .solve(exec, x.view(), x.view());
  EXPECT_TRUE(are_same_bits(x.download(), expected.download()));
}

TYPED_TEST(Triangular, ChecksItsTriangleItsDiagonalAndItsUpdates) {
  const auto exec = TypeParam::exec();
  const auto on_device = [](double first, double last, int column) {
    return OnDevice<TypeParam>({2, {{{0, first}}, {{column, 1}, {1, last}}}});
  };
  EXPECT_TRUE(throws("row 1 of A has an entry below the diagonal", [&] {
    lockstep::TriangularSolver(exec, on_device(1, 1, 0).crs, Triangle::upper);
  }));
  lockstep::TriangularSolver solver(exec, on_device(1, 1, 0).crs, Triangle::lower);
  const Buffer<double, TypeParam> x(std::vector<double>{4, 10});
  const auto solve = [&] { solver.solve(exec, x.view(), x.view()); };
  EXPECT_TRUE(throws<lockstep::ZeroPivot>("pivot in row 1",
                                          [&] { solver.update(exec, on_device(1, 0, 0).crs); }));
  EXPECT_TRUE(throws("row 1 of A differs", [&] { solver.update(exec, on_device(1, 1, 1).crs); }));
  EXPECT_TRUE(throws<std::logic_error>("the last update failed", solve));
  solver.update(exec, on_device(2, 8, 0).crs);
  solve();
  EXPECT_EQ(x.download(), (std::vector{2.0, 1.0}));
}

}  // namespace
}  // namespace test
