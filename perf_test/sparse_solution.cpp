// Time to solution, set-up included, for the options that change the number of iterations.
#include "../example/bicgstab.hpp"
#include "harness/sparse_system.hpp"
#include "peers/peers.hpp"

namespace bench {
namespace {

template <class Exec>
void add_solution(const Input& input, const char* name, int level, lockstep::IluOptions options) {
  using Device = Kokkos::Device<Exec, typename Exec::memory_space>;
  const Problem problem{problem_name<Exec>("solution", "double,int,int", input->name()), 1, 0,
                        on_gpu<Exec>};
  add(problem, name, [=] {
    const auto s = System<Exec, double, int, int>::of(input);
    const auto iterations = std::make_shared<int>();
    const auto solve = [=] {
      Kokkos::deep_copy(s.x, 0.0);
      *iterations = bicgstab<Device>(s.a, lockstep::Ilu(Exec(), s.a, level, options), s.b, s.x);
    };
    return Prepared{{solve}, [=] {
                      const Vector<Device> r("residual", s.b.size());
                      Kokkos::deep_copy(r, s.b);
                      KokkosSparse::spmv("N", -1.0, s.a, s.x, 1.0, r);
                      require(
                          KokkosBlas::dot(r, r) < tolerance * tolerance * KokkosBlas::dot(s.b, s.b),
                          "no convergence");
                      return std::to_string(*iterations) + " iterations";
                    }};
  });
}

template <class Exec>
void add_solutions(const Input& input) {
  add_solution<Exec>(input, "lockstep", 0, {});
  add_solution<Exec>(input, "multicolor", 0, {0, 0, 0, 0, lockstep::IluOrdering::multicolor});
  add_solution<Exec>(input, "3-Jacobi-sweeps", 0, {0, 0, 0, 0, {}, 3});
}

}  // namespace

void add_solution_benchmarks(const Input& input) {
#define ADD(unused, Exec) add_solutions<Exec>(input);
  LOCKSTEP_FOR_EACH_EXECUTION_SPACE(ADD, unused)
}

}  // namespace bench
