// Compiled with --use_fast_math.
#include <Kokkos_Core.hpp>

#include "flags/expected.hpp"

template <class T>
struct ComputeEach {
  int computation;
  Kokkos::View<T*> inputs;
  Kokkos::View<T*> results;

  KOKKOS_FUNCTION void operator()(std::size_t i) const {
    const std::size_t count = results.size();
    results(i) = test::compute<lockstep::Simd<T, 1>>(computation, inputs(i), inputs(count + i),
                                                     inputs(2 * count + i))
                     .pack[0];
  }
};

struct OnGpu {
  template <class T>
  void operator()(int computation, const T* inputs, std::size_t count, T* results) const {
    const ComputeEach<T> kernel{computation, Kokkos::View<T*>("inputs", 3 * count),
                                Kokkos::View<T*>("results", count)};
    Kokkos::deep_copy(kernel.inputs, Kokkos::View<const T*, Kokkos::HostSpace>(inputs, 3 * count));
    Kokkos::parallel_for("compute", count, kernel);
    Kokkos::deep_copy(Kokkos::View<T*, Kokkos::HostSpace>(results, count), kernel.results);
  }
};

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  return test::compare_with_file(argc, argv, OnGpu{});
}
