// Colors a matrix's columns, recovers the matrix from J V, factors it and solves with it.
//
//   sparse_solve [matrix.mtx]
#include <cmath>
#include <string>

#include <lockstep/sparse.hpp>

#include "bicgstab.hpp"
#include "every_backend.hpp"

namespace {

/// Upwind convection and diffusion on a square grid. Rows hold five entries; one that would leave
/// the grid is a zero on the diagonal, a duplicate that does no harm.
template <class Device>
Crs<Device> convection_diffusion(int edge) {
  const int size = edge * edge;
  const Kokkos::View<int*, Device> row_map("row map", size + 1);
  const Kokkos::View<int*, Device> entries("entries", 5 * size);
  const Vector<Device> values("values", 5 * size);
  Kokkos::parallel_for(
      "assemble", Kokkos::RangePolicy<typename Device::execution_space>(0, size),
      KOKKOS_LAMBDA(int i) {
        const int steps[] = {0, -edge, -1, 1, edge};
        const double weights[] = {4.75, -1.25, -1.5, -1, -1};
        const bool inside[] = {true, i >= edge, i % edge > 0, i % edge < edge - 1, i < size - edge};
        for (int k = 0; k < 5; ++k) {
          entries(5 * i + k) = inside[k] ? i + steps[k] : i;
          values(5 * i + k) = inside[k] ? weights[k] : 0;
        }
        row_map(i + 1) = 5 * (i + 1);
      });
  return {"A", size, size, 5 * size, values, row_map, entries};
}

/// Recovers A from its product with the seed matrix, as one would a Jacobian.
template <class Device, class Coloring>
Crs<Device> recover(const Crs<Device>& a, const Coloring& coloring) {
  using Exec = typename Device::execution_space;
  using Block = Kokkos::View<double**, Kokkos::LayoutLeft, Device>;
  const Block v("V", a.numCols(), coloring.count());
  const Block w("W", a.numRows(), coloring.count());
  lockstep::seed_matrix(Exec(), coloring, v);
  for (int c = 0; c < coloring.count(); ++c) {
    KokkosSparse::spmv("N", 1.0, a, Vector<Device>(Kokkos::subview(v, Kokkos::ALL, c)), 0.0,
                       Vector<Device>(Kokkos::subview(w, Kokkos::ALL, c)));
  }
  Crs<Device> j = a;
  j.values = typename Crs<Device>::values_type("J", a.nnz());
  lockstep::reconstruct(Exec(), coloring, w, j);

  int wrong = 0;
  Kokkos::parallel_reduce(
      "compare", Kokkos::RangePolicy<Exec>(0, a.nnz()),
      KOKKOS_LAMBDA(int p, int& sum) { sum += j.values(p) == a.values(p) ? 0 : 1; }, wrong);
  if (wrong != 0) throw std::runtime_error("The recovered matrix differs.");
  return j;
}

template <class Device>
Outcome solve(const std::string& path) {
  const typename Device::execution_space exec;
  const auto a = path.empty() ? convection_diffusion<Device>(256)
                              : lockstep::read_matrix_market<Crs<Device>>(exec, path);
  if (a.numRows() != a.numCols() || a.numRows() == 0)
    throw std::runtime_error(path + ": the matrix is empty or not square");
  const Vector<Device> b("b", a.numRows());
  const Vector<Device> x("x", a.numRows());
  Kokkos::deep_copy(b, 1.0);

  const Kokkos::Timer timer;
  const auto coloring = lockstep::color_columns(exec, a);
  const auto j = recover(a, coloring);
  std::printf("%d colors, recovered exactly, ", coloring.count());
  const lockstep::Ilu ilu(exec, j, 0);
  const int iterations = bicgstab(j, ilu, b, x);
  Outcome outcome{timer.seconds(), {}};

  const Vector<Device> r("r", a.numRows());
  Kokkos::deep_copy(r, b);
  KokkosSparse::spmv("N", -1.0, a, x, 1.0, r);
  const double residual = std::sqrt(KokkosBlas::dot(r, r) / KokkosBlas::dot(b, b));
  std::printf("%d iterations, residual %.1e,", iterations, residual);
  if (!(residual < tolerance)) throw std::runtime_error("BiCGStab did not converge.");

  // Kokkos Kernels' sums differ between backends, so x is left out.
  ilu.apply(exec, b, r);
  outcome.checksum.add(coloring.colors());
  outcome.checksum.add(ilu.lower(exec).values);
  outcome.checksum.add(ilu.upper(exec).values);
  outcome.checksum.add(r);
  return outcome;
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const std::string path = argc > 1 ? argv[1] : "";
  std::printf("Sparse solve: %s\n",
              path.empty() ? "convection and diffusion on a 256 x 256 grid" : path.c_str());
  return on_every_backend([&](auto device) { return solve<decltype(device)>(path); });
}
