#include <lockstep/lockstep.hpp>

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Kokkos::DefaultExecutionSpace exec;
  const Kokkos::View<double*> x("x", 100);
  const Kokkos::View<int*> counts("counts", 2);
  lockstep::exp(exec, x, x);
  lockstep::histogram(exec, x, lockstep::EvenBins(2, 0, 2), counts);
  const auto result = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), counts);

  lockstep::Matrix<double, 2> m{{2, 1, 1, 0}};
  const bool inverted = lockstep::invert(m) == lockstep::Status::ok && m(1, 1) == -2;
  return inverted && result(0) == 0 && result(1) == 100 ? 0 : 1;
}
