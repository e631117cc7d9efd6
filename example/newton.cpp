// Solves Bratu's problem, -Δu = 6 exp(u) on the unit square with u = 0 on its edge, by Newton's
// method. The Jacobian comes from one finite difference for each color, not for each unknown.
#include <cmath>
#include <optional>

#include <lockstep/lockstep.hpp>

#include "bicgstab.hpp"
#include "every_backend.hpp"

namespace {

constexpr int edge = 63;
constexpr int size = edge * edge;

/// Calls visit(j) for each unknown j beside i.
template <class Visit>
KOKKOS_FUNCTION void for_each_neighbour(int i, Visit visit) {
  if (i >= edge) visit(i - edge);
  if (i % edge > 0) visit(i - 1);
  if (i % edge < edge - 1) visit(i + 1);
  if (i < size - edge) visit(i + edge);
}

/// Equation i, scaled by the square of the grid's spacing. u(j) gives unknown j.
template <class Unknowns>
KOKKOS_FUNCTION double equation(int i, Unknowns u) {
  double sum = 4 * u(i) - 6.0 / ((edge + 1) * (edge + 1)) * lockstep::exp(u(i));
  for_each_neighbour(i, [&](int j) { sum -= u(j); });
  return sum;
}

template <class Device>
Crs<Device> five_point_structure() {
  const Kokkos::View<int*, Device> row_map("row map", size + 1);
  const Kokkos::View<int*, Device> entries("entries", 5 * size - 4 * edge);
  Kokkos::parallel_scan(
      "structure", Kokkos::RangePolicy<typename Device::execution_space>(0, size),
      KOKKOS_LAMBDA(int i, int& next, bool is_final) {
        const auto add = [&](int j) {
          if (is_final) entries(next) = j;
          ++next;
        };
        add(i);
        for_each_neighbour(i, add);
        if (is_final) row_map(i + 1) = next;
      });
  return {"J",     size,   size, entries.extent_int(0), Vector<Device>("J", entries.size()),
          row_map, entries};
}

template <class Device>
Outcome solve() {
  using Exec = typename Device::execution_space;
  const Exec exec;
  const Kokkos::Timer timer;
  const Crs<Device> j = five_point_structure<Device>();
  const auto coloring = lockstep::color_columns(exec, j);
  const int colors = coloring.count();
  const Kokkos::View<double**, Device> v("V", size, colors);
  const Kokkos::View<double**, Device> w("W", size, colors);
  lockstep::seed_matrix(exec, coloring, v);

  const Vector<Device> u("u", size);
  const Vector<Device> f("f", size);
  const Vector<Device> step("step", size);
  std::optional<lockstep::Ilu<Exec, Crs<Device>>> ilu;
  Checksum checksum;
  for (int iteration = 0; iteration < 10; ++iteration) {
    Kokkos::parallel_for(
        "differences", Kokkos::RangePolicy<Exec>(0, size), KOKKOS_LAMBDA(int i) {
          constexpr double h = 0x1p-26;
          f(i) = equation(i, u);
          for (int c = 0; c < colors; ++c)
            w(i, c) = (equation(i, [&](int k) { return u(k) + h * v(k, c); }) - f(i)) / h;
        });
    const double residual = std::sqrt(KokkosBlas::dot(f, f));
    if (residual < 1e-11) {
      std::printf("%d colors, %d Newton steps, residual %.1e,", colors, iteration, residual);
      return {timer.seconds(), checksum};
    }
    lockstep::reconstruct(exec, coloring, w, j);
    if (ilu) {
      ilu->refactor(exec, j);
    } else {
      ilu.emplace(exec, j, 1);
      // Later steps depend on Kokkos Kernels' sums, which differ between backends.
      checksum.add(j.values);
      checksum.add(ilu->upper(exec).values);
    }
    Kokkos::deep_copy(step, 0.0);
    bicgstab(j, *ilu, f, step);
    KokkosBlas::axpby(-1.0, step, 1.0, u);
  }
  throw std::runtime_error("Newton's method did not converge.");
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  std::printf("Newton: Bratu's problem on a %d x %d grid\n", edge, edge);
  return on_every_backend([](auto device) { return solve<decltype(device)>(); });
}
