// Sets a form of a dense call beside the peers that offer its operation.
#pragma once

#include <lockstep/dense.hpp>

#include "harness/dense_inputs.hpp"
#include "peers/peers.hpp"

namespace bench {

/// How lockstep is called on each layout. Either may be null.
template <class Exec, class T>
struct DenseForm {
  std::string name;
  Operation operation;
  Timed (*right)(Operation, const DenseData<Exec, T>&);
  Timed (*left)(Operation, const DenseData<Exec, T>&);
};

template <class Exec, class T, class Layout>
Timed run_batched(Operation operation, const DenseData<Exec, T>& data) {
  const Exec exec;
  const Array<lockstep::Status, Exec> status("status", data.a.size);
  const auto a = data.a.template matrices<Layout>();
  const auto matrices = data.matrices.template matrices<Layout>();
  const auto b = data.right_sides.template vectors<Layout>();
  const auto vectors = data.vectors.template vectors<Layout>();
  if (operation == Operation::solve) return {[=] { lockstep::solve(exec, a, b, vectors, status); }};
  if (operation == Operation::invert_spd)
    return {[=] { lockstep::invert_spd(exec, a, matrices, status); }};
  if (operation == Operation::determinant)
    return {[exec, a, all = data.vectors.values] { lockstep::determinant(exec, a, all); }};
  if constexpr (std::is_floating_point_v<T>) {
    if (operation == Operation::eigh)
      return {[=] { lockstep::eigh(exec, a, vectors, matrices, status); }};
  }
  return {[=] { lockstep::invert(exec, a, matrices, status); }};
}

template <class Exec, class T>
DenseForm<Exec, T> batched(const std::string& name, Operation operation) {
  return {name, operation, run_batched<Exec, T, Kokkos::LayoutRight>,
          run_batched<Exec, T, Kokkos::LayoutLeft>};
}

/// Calls offer(operation, name, peer, whether it wants interleaved matrices).
template <class Exec, class T, class Offer>
void for_each_dense_peer(int n, const Offer& offer) {
  if constexpr (has_eigen<Exec>) offer(Operation::invert, "Eigen", eigen_invert<Plain<T>>, false);
  if constexpr (has_cublas<Exec>) {
    for (const Operation operation : {Operation::invert, Operation::invert_spd}) {
      if (n <= 32) offer(operation, "cuBLAS-matinv", cublas_matinv<Plain<T>>, false);
      offer(operation, "cuBLAS-getri", cublas_getrf_getri<Plain<T>>, false);
    }
  }
  if constexpr (std::is_floating_point_v<T>) {
    if constexpr (has_eigen<Exec>) {
      offer(Operation::invert_spd, "Eigen", eigen_invert_spd<T>, false);
      offer(Operation::solve, "Eigen", eigen_solve<T>, false);
      offer(Operation::determinant, "Eigen", eigen_determinant<T>, false);
      offer(Operation::eigh, "Eigen", eigen_eigh<T>, false);
    }
    if constexpr (has_mkl<Exec>) offer(Operation::invert, "MKL", mkl_invert<T>, false);
    if constexpr (has_cublas<Exec>) {
      offer(Operation::solve, "cuBLAS", cublas_solve<T>, false);
      offer(Operation::determinant, "cuBLAS", cublas_determinant<T>, false);
    }
    if constexpr (has_cusolver<Exec>) offer(Operation::eigh, "cuSOLVER", cusolver_eigh<T>, false);
    if constexpr (has_kokkos_batched<Exec>)
      offer(Operation::invert, "KokkosBatched", kokkos_batched_invert<Exec, T>, on_gpu<Exec>);
  }
}

template <class Exec, class T>
void add_dense_problem(const DenseForm<Exec, T>& form, const char* type, int n, Index batch,
                       const std::string& batch_name) {
  using Data = DenseData<Exec, T>;
  const Operation operation = form.operation;
  const int entries[] = {2 * n * n, 2 * n * n, n * n + 2 * n, n * n + 1, 2 * n * n + n};
  const auto items = static_cast<double>(batch);
  const Problem problem{
      problem_name<Exec>(form.name, type, "n=" + std::to_string(n) + "/" + batch_name), items,
      items * entries[static_cast<int>(operation)] * sizeof(T), on_gpu<Exec>};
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
  if (form.right != nullptr) contend("lockstep-right", false, false, form.right);
  if (form.left != nullptr) contend("lockstep-left", true, false, form.left);
  for_each_dense_peer<Exec, T>(n, [&](Operation offered, const char* name,
                                      Timed (*make)(DenseProblem<Plain<T>>), bool interleaved) {
    if (offered != operation) return;
    contend(name, interleaved, true,
            [=](Operation, const Data& data) { return make(data.pointers()); });
  });
}

}  // namespace bench
