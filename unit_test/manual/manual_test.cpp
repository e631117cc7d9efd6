// Runs the manual's code. Each block gets the names that it uses, and its results are checked.
#include <lockstep/lockstep.hpp>

#include "manual/setting.hpp"
#include "support/temporary_file.hpp"

#ifdef LOCKSTEP_HAS_PRECONDITIONER
#include <KokkosKernels_Handle.hpp>
#include <KokkosSparse_gmres.hpp>
#endif

// NOLINTBEGIN(readability-identifier-naming)
namespace test::manual {

#include "math_2.inc"

// Not a test's body, where nvcc allows no kernel.
void check_readme() {
#include "README_1.inc"
  EXPECT_EQ(elements(a)[0], 0.5);
  EXPECT_EQ(elements(status).back(), lockstep::Status::ok);
  EXPECT_EQ(elements(counts), (std::vector{20000, 0, 0, 5000}));
}

void check_gain() {
  const int count = 1;
  const auto covariances = filled<Kokkos::View<double***>>(1, count, 5, 5);
  const Kokkos::View<double***> gains("gains", count, 5, 1);
  const Kokkos::View<lockstep::Status*> status("status", count);
  const lockstep::Matrix<double, 1, 5> H{{1, 0, 0, 0, 0}};
  const lockstep::Matrix<double, 1> R{{3}};
#include "dense_2.inc"
  EXPECT_EQ(elements(gains), std::vector(5, 0.25));
}

TEST(Manual, Readme) { check_readme(); }

TEST(Manual, Dense) {
  const Default::Exec exec;
  const int count = 2;
#include "dense_1.inc"
  EXPECT_EQ(elements(status), std::vector(2, lockstep::Status::singular));
  check_gain();
}

TEST(Manual, Histogram) {
  const Default::Exec exec;
  const auto samples = filled<Vector>(0.5, 9);
#include "histogram_1.inc"
  EXPECT_EQ(elements(counts)[128], 9);
}

TEST(Manual, Math) {
  const Default::Exec exec;
  const auto x = filled<Vector>(4, 1);
  const Vector y("y", 1);
  const Vector sines("sines", 1);
  const Vector cosines("cosines", 1);
  const Kokkos::View<bool*> flags("flags", 1);
#include "math_1.inc"
  EXPECT_DOUBLE_EQ(e, std::exp(1.0));
  EXPECT_FLOAT_EQ(s / c, std::tan(0.5F));
  EXPECT_DOUBLE_EQ(elements(y)[0], std::exp(4.0));
  EXPECT_DOUBLE_EQ(elements(cosines)[0], std::cos(32.0));
#include "math_3.inc"
  EXPECT_EQ(elements(y)[0], 32);
}

TEST(Manual, Ilu) {
  const Default::Exec exec;
  const OnDevice<Default> matrix(tridiagonal());
  Crs A = matrix.crs;
  auto b = filled<Vector>(14, 3);
  const auto B = filled<Block>(14, 3, 1);
  Vector x("x", 3);
  const Block X("X", 3, 1);
#include "ilu_1.inc"
  EXPECT_DOUBLE_EQ(elements(x)[1], 6);
  EXPECT_DOUBLE_EQ(elements(X)[2], 5);
  EXPECT_EQ(U.nnz(), 5);
  EXPECT_EQ(L.nnz(), 2);

  const OnDevice<Default> triangle(Sparse{3, {{{0, 2}}, {{0, 1}, {1, 7}}, {{2, 1}}}});
  const Crs& T = triangle.crs;
#include "ilu_2.inc"
  EXPECT_EQ(elements(x), (std::vector<double>{7, 1, 14}));

#ifdef LOCKSTEP_HAS_PRECONDITIONER
  using Memory = Default::Exec::memory_space;
  KokkosKernels::Experimental::KokkosKernelsHandle<int, int, double, Default::Exec, Memory, Memory>
      handle;
  handle.create_gmres_handle(2);
#include "ilu_3.inc"
  EXPECT_NEAR(elements(x)[1], 6, 1e-9);
#endif
}

TEST(Manual, Coloring) {
  const Default::Exec exec;
  const OnDevice<Default> matrix(tridiagonal());
  const Crs& J = matrix.crs;
  Kokkos::deep_copy(J.values, 0);
  const auto apply_jacobian = [](const Block& v, const Block& w) { multiply(tridiagonal(), v, w); };
#include "coloring_1.inc"
  EXPECT_EQ(download_matrix<Default>(J).rows, tridiagonal().rows);
}

TEST(Manual, MatrixMarket) {
  const Default::Exec exec;
  const TemporaryFile original("%%MatrixMarket matrix array real general\n1 1\n2.50\n");
  const TemporaryFile copy("");
  const std::string& in = original.path();
  const std::string& out = copy.path();
#include "matrix-market_1.inc"
  EXPECT_EQ(lockstep::detail::read_file(out),
            "%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 2.5\n");
}

}  // namespace test::manual
// NOLINTEND(readability-identifier-naming)
