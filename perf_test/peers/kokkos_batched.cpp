// LU and InverseLU, one matrix a thread. They do not pivot.
#include <Kokkos_Core.hpp>
// Kokkos Kernels' headers need Kokkos' first.
#include <KokkosBatched_InverseLU_Decl.hpp>
#include <KokkosBatched_LU_Decl.hpp>
#include <KokkosBatched_LU_Serial_Impl.hpp>

#include <lockstep/core/type_lists.hpp>

#include "peers/declarations.hpp"

namespace bench {

template <class Exec, class T>
struct BatchedInverse {
  using Batch =
      Kokkos::View<T***, Kokkos::LayoutStride, Exec, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
  Batch matrices;
  Kokkos::View<T**, Kokkos::LayoutRight, Exec> work;

  KOKKOS_FUNCTION void operator()(int b) const {
    const auto a = Kokkos::subview(matrices, b, Kokkos::ALL, Kokkos::ALL);
    KokkosBatched::SerialLU<KokkosBatched::Algo::LU::Unblocked>::invoke(a);
    KokkosBatched::SerialInverseLU<KokkosBatched::Algo::InverseLU::Unblocked>::invoke(
        a, Kokkos::subview(work, b, Kokkos::ALL));
  }
};

template <class Exec, class T>
Timed kokkos_batched_invert(DenseProblem<T> p) {
  using Kernel = BatchedInverse<Exec, T>;
  const Index size = Index{p.n} * p.n;
  const Index step = p.interleaved ? p.batch : 1;
  const Kokkos::LayoutStride layout(p.batch, p.interleaved ? 1 : size, p.n,
                                    p.interleaved ? step : p.n, p.n,
                                    p.interleaved ? step * p.n : 1);
  const Kernel kernel{typename Kernel::Batch(p.matrices, layout),
                      decltype(Kernel::work)("work", p.batch, size)};
  return {
      [=] { Kokkos::parallel_for("KokkosBatched", Kokkos::RangePolicy<Exec>(0, p.batch), kernel); },
      [=] {
        Kokkos::deep_copy(Kokkos::View<T*, Exec>(p.matrices, p.batch * size),
                          Kokkos::View<const T*, Exec>(p.a, p.batch * size));
      }};
}

#define INSTANCE(Exec, T) template Timed kokkos_batched_invert<Exec>(DenseProblem<T>);
#define INSTANCES(unused, Exec) LOCKSTEP_FOR_EACH_REAL(INSTANCE, Exec)
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(INSTANCES, unused)

}  // namespace bench
