// Runs the code of docs/mpi.md.
#include <lockstep/mpi.hpp>

#include "manual/setting.hpp"
#include "mpi/part.hpp"

// NOLINTBEGIN(readability-identifier-naming)
namespace test::manual {

TEST(Manual, MpiColoring) {
  const Default::Exec exec;
  MPI_Comm comm = MPI_COMM_WORLD;
  // Each rank has a block of its own, so there is no halo.
  const OnDevice<Default> matrix(tridiagonal());
  const Crs& local_rows = matrix.crs;
  Kokkos::deep_copy(local_rows.values, 0);
  const Kokkos::View<std::int64_t*, Kokkos::HostSpace> row_ids("ids", 3);
  for (int i = 0; i < 3; ++i) row_ids(i) = 10 * rank_in() + i;
  const auto& column_ids = row_ids;
  const auto apply_jacobian = [](const Block& v, const Block& w) { multiply(tridiagonal(), v, w); };
#include "mpi_1.inc"
  EXPECT_EQ(download_matrix<Default>(local_rows).rows, tridiagonal().rows);
}

TEST(Manual, MpiHistograms) {
  const Default::Exec exec;
  MPI_Comm comm = MPI_COMM_WORLD;
  const auto samples = filled<Vector>(rank_in() + 1, 7);
  const auto weights = filled<Vector>(0.5, 7);
  const Kokkos::View<int*> counts("counts", 100);
  const Vector sums("sums", 100);
#include "mpi_2.inc"
  EXPECT_EQ(elements(counts)[bins.index(1)], 7);
  EXPECT_EQ(elements(sums)[bins.index(size_of())], 3.5);
}

}  // namespace test::manual
// NOLINTEND(readability-identifier-naming)
