// Conjugate gradients on a 3-D Laplacian across MPI ranks, preconditioned by each rank's own ILU.
//
//   mpirun -n 4 block_jacobi
#include <mpi.h>

#include <cmath>
#include <cstdio>

#include <lockstep/sparse.hpp>

#include "bicgstab.hpp"

namespace {

using Exec = Kokkos::DefaultExecutionSpace;
using Device = Kokkos::Device<Exec, Exec::memory_space>;
constexpr int edge = 32;
constexpr int plane = edge * edge;

/// The rows of one slab of the grid. Its columns are its own unknowns, then the plane below it and
/// the plane above it. Where the grid ends, an entry is a zero on the diagonal.
Crs<Device> slab_of_laplacian(int size) {
  const Kokkos::View<int*, Device> row_map("row map", size + 1);
  const Kokkos::View<int*, Device> entries("entries", 7 * size);
  const Vector<Device> values("values", 7 * size);
  Kokkos::parallel_for(
      "assemble", Kokkos::RangePolicy<Exec>(0, size), KOKKOS_LAMBDA(int i) {
        const int columns[] = {i,
                               i - 1,
                               i + 1,
                               i - edge,
                               i + edge,
                               i < plane ? size + i : i - plane,
                               i + plane < size ? i + plane : size + plane + i % plane};
        const bool inside[] = {
            true, i % edge > 0, i % edge < edge - 1, i % plane >= edge, i % plane < plane - edge,
            true, true};
        for (int k = 0; k < 7; ++k) {
          entries(7 * i + k) = inside[k] ? columns[k] : i;
          values(7 * i + k) = k == 0 ? 6 : inside[k] ? -1 : 0;
        }
        row_map(i + 1) = 7 * (i + 1);
      });
  return {"A", size, size + 2 * plane, 7 * size, values, row_map, entries};
}

Vector<Device> part(const Vector<Device>& v, int first, int count) {
  return Kokkos::subview(v, std::pair(first, first + count));
}

/// Sends the plane at `from` to one rank, and takes another's into the plane at `to`. It goes
/// through the host, and so needs no GPU-aware MPI. Beyond the last rank the unknowns are 0.
void pass_plane(const Vector<Device>& v, int from, int destination, int to, int source) {
  const Kokkos::View<double*, Kokkos::HostSpace> out("out", plane);
  const Kokkos::View<double*, Kokkos::HostSpace> in("in", plane);
  Kokkos::deep_copy(out, part(v, from, plane));
  MPI_Sendrecv(out.data(), plane, MPI_DOUBLE, destination, 0, in.data(), plane, MPI_DOUBLE, source,
               0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  Kokkos::deep_copy(part(v, to, plane), in);
}

double global_dot(const Vector<Device>& x, const Vector<Device>& y) {
  double sum = KokkosBlas::dot(x, y);
  MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  return sum;
}

bool solve(int rank, int ranks) {
  const int size = 16 * plane;
  const int below = rank > 0 ? rank - 1 : MPI_PROC_NULL;
  const int above = rank < ranks - 1 ? rank + 1 : MPI_PROC_NULL;
  const Crs<Device> a = slab_of_laplacian(size);
  const Vector<Device> with_ghosts("with ghosts", a.numCols());
  const auto multiply = [&](const Vector<Device>& in, const Vector<Device>& out) {
    Kokkos::deep_copy(part(with_ghosts, 0, size), in);
    pass_plane(with_ghosts, size - plane, above, size, below);
    pass_plane(with_ghosts, 0, below, size + plane, above);
    KokkosSparse::spmv("N", 1.0, a, with_ghosts, 0.0, out);
  };

  // Ilu ignores the ghost columns, which leaves the rank's diagonal block.
  const lockstep::Ilu ilu(Exec(), a, 1);

  const Vector<Device> b("b", size), x("x", size), r("r", size), z("z", size), p("p", size),
      q("q", size);
  Kokkos::deep_copy(b, 1.0);
  Kokkos::deep_copy(r, b);
  const double norm = std::sqrt(global_dot(b, b));
  int iterations = 0;
  for (double rho = 1; iterations < 1000 && std::sqrt(global_dot(r, r)) > 0.1 * tolerance * norm;
       ++iterations) {
    ilu.apply(Exec(), r, z);
    const double before = std::exchange(rho, global_dot(r, z));
    KokkosBlas::axpby(1.0, z, rho / before, p);
    multiply(p, q);
    const double alpha = rho / global_dot(p, q);
    KokkosBlas::axpby(alpha, p, 1.0, x);
    KokkosBlas::axpby(-alpha, q, 1.0, r);
  }
  multiply(x, r);
  KokkosBlas::axpby(1.0, b, -1.0, r);
  const double residual = std::sqrt(global_dot(r, r)) / norm;
  if (rank == 0) {
    std::printf("%d ranks, %d unknowns each: %d iterations, residual %.1e\n", ranks, size,
                iterations, residual);
  }
  return residual < tolerance;
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  bool converged = false;
  try {
    const Kokkos::ScopeGuard kokkos(argc, argv);
    converged = solve(rank, ranks);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  MPI_Finalize();
  return converged ? 0 : 1;
}
