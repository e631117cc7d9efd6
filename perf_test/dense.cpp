#include <lockstep/dense.hpp>

#include "harness/dense_inputs.hpp"
#include "peers/peers.hpp"

namespace bench {
namespace {

template <class Exec, class T, class Layout>
Timed run_lockstep(Operation operation, const DenseData<Exec, T>& data) {
  const Exec exec;
  const Array<lockstep::Status, Exec> status("status", data.a.size);
  const auto a = data.a.template matrices<Layout>();
  const auto matrices = data.matrices.template matrices<Layout>();
  const auto b = data.right_sides.template vectors<Layout>();
  const auto vectors = data.vectors.template vectors<Layout>();
  if (operation == Operation::invert) return {[=] { lockstep::invert(exec, a, matrices, status); }};
  if (operation == Operation::solve) return {[=] { lockstep::solve(exec, a, b, vectors, status); }};
  return {[=] { lockstep::eigh(exec, a, vectors, matrices, status); }};
}

template <class Exec, class T>
void add_problem(Operation operation, const char* type, int n, Index batch,
                 const std::string& batch_name) {
  using Data = DenseData<Exec, T>;
  const char* names[] = {"invert", "solve", "eigh"};
  const int entries[] = {2 * n * n, n * n + 2 * n, 2 * n * n + n};
  const int which = static_cast<int>(operation);
  const auto items = static_cast<double>(batch);
  const Problem problem{
      problem_name<Exec>(names[which], type, "n=" + std::to_string(n) + "/" + batch_name), items,
      items * entries[which] * sizeof(T), on_gpu<Exec>};
  const auto contend = [&](const char* name, bool interleaved, bool is_peer,
                           const std::function<Timed(Operation, const Data&)>& make) {
    add(problem, name, [=] {
      const Data data(operation, n, batch, interleaved);
      return Prepared{make(operation, data), [=] {
                        data.check(operation, is_peer);
                        return "";
                      }};
    });
  };
  const auto peer = [&](Operation offered, const char* name, Timed (*make)(DenseProblem<T>),
                        bool interleaved = false) {
    if (offered != operation) return;
    contend(name, interleaved, true,
            [=](Operation, const Data& data) { return make(data.pointers()); });
  };
  contend("lockstep-right", false, false, run_lockstep<Exec, T, Kokkos::LayoutRight>);
  contend("lockstep-left", true, false, run_lockstep<Exec, T, Kokkos::LayoutLeft>);
  if constexpr (has_eigen<Exec>) {
    peer(Operation::invert, "Eigen", eigen_invert<T>);
    peer(Operation::solve, "Eigen", eigen_solve<T>);
    peer(Operation::eigh, "Eigen", eigen_eigh<T>);
  }
  if constexpr (has_mkl<Exec>) peer(Operation::invert, "MKL", mkl_invert<T>);
  if constexpr (has_cublas<Exec>) {
    if (n <= 32) peer(Operation::invert, "cuBLAS-matinv", cublas_matinv<T>);
    peer(Operation::invert, "cuBLAS-getri", cublas_getrf_getri<T>);
    peer(Operation::solve, "cuBLAS", cublas_solve<T>);
  }
  if constexpr (has_cusolver<Exec>) peer(Operation::eigh, "cuSOLVER", cusolver_eigh<T>);
  if constexpr (has_kokkos_batched<Exec>) {
    peer(Operation::invert, "KokkosBatched", kokkos_batched_invert<Exec, T>, on_gpu<Exec>);
  }
}

template <class Exec, class T>
void add_dense(const char* type) {
  for (const Operation operation : {Operation::invert, Operation::solve, Operation::eigh}) {
    // The peers' solvers are too slow for the inverse's large batch.
    const Index bytes = Index{!on_gpu<Exec> ? 16 : operation == Operation::invert ? 512 : 64} << 20;
    for (int n = 2; n <= (operation == Operation::eigh ? 8 : 64); n += n < 32 ? 1 : 16) {
      for (const Index batch : {1, 100, 10000})
        add_problem<Exec, T>(operation, type, n, batch, "batch=" + std::to_string(batch));
      const Index large = bytes / (n * n * sizeof(T)) / 200 * 200;
      // cuSOLVER refuses much more than this.
      add_problem<Exec, T>(operation, type, n,
                           operation == Operation::eigh ? std::min<Index>(large, 1000000) : large,
                           "large");
    }
  }
}

}  // namespace

void add_benchmarks(const std::vector<std::string>& /*files*/) {
#define ADD(Exec, T) add_dense<Exec, T>(#T);
#define ADD_FOR_SPACE(unused, Exec) LOCKSTEP_FOR_EACH_REAL(ADD, Exec)
  LOCKSTEP_FOR_EACH_EXECUTION_SPACE(ADD_FOR_SPACE, unused)
}

}  // namespace bench
