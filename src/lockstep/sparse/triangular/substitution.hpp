// Solves with an analyzed triangle, in a workspace of its own.
#pragma once

#include <lockstep/sparse/triangular/analysis.hpp>
#include <lockstep/sparse/triangular/pass_cuda.hpp>

namespace lockstep::detail {

/// Host threads for rows in level order, if each should get `grain` entries of a level or more.
template <class Exec>
Crew crew_for_levels(const Exec& exec, Index rows, Index entries, Index depth, Index grain,
                     Index* counter) {
  if (depth == 0) return {1, rows, counter};
  const Index workers = worker_count(exec, (rows + entries) / depth, grain);
  const Index chunk = rows / depth / workers;
  return {workers, smaller<Index>(larger<Index>(chunk, 1), 2048), counter};
}

template <class Exec, class T>
class Substitution {
 public:
  /// More right sides than this take several passes.
  static constexpr Index max_columns = 8;

  /// `in_own_order` says that no triangle that it will be given has levels.
  Substitution(const Exec& exec, Index size, int jacobi_sweeps, bool in_own_order);

  /// x may be b.
  void solve(const Exec& exec, const TriangleLayout& triangle, const T* values, Transpose transpose,
             Strided<const T, 2> b, Strided<T, 2> x) const;

  Index* counter() const { return counter_; }

  // Public only because CUDA allows no kernel in a private function.
  LOCKSTEP_LAUNCHER void substitute(const Exec& exec, Pass<T> pass, Index entries) const;
  void iterate(const Exec& exec, Pass<T> pass, Index entries) const;
  void run(const Exec& exec, const Pass<T>& pass, Index entries, Index depth) const;

 private:
  int jacobi_sweeps_;
  T* unknowns_ = nullptr;
  Index* counter_ = nullptr;
  Slab<Exec> storage_;
};

template <class Exec, class T>
Substitution<Exec, T>::Substitution(const Exec& exec, Index size, int jacobi_sweeps,
                                    bool in_own_order)
    : jacobi_sweeps_(jacobi_sweeps) {
  const Index copies = jacobi_sweeps > 0 ? 2 : in_own_order ? 0 : 1;
  storage_ = allocate_slab(exec, "lockstep::solve::workspace",
                           {{counter_, 1}, {unknowns_, copies * max_columns * size}});
  fill<Exec, Index>(exec, "lockstep::solve::clear", counter_, 1, 0);
}

template <class Exec, class T>
void Substitution<Exec, T>::solve(const Exec& exec, const TriangleLayout& triangle, const T* values,
                                  Transpose transpose, Strided<const T, 2> b,
                                  Strided<T, 2> x) const {
  if (b.size() == 0) return;
  for (Index first = 0; first < b.extents[1]; first += max_columns) {
    Pass<T> pass{triangle.sweep(transpose),
                 values,
                 transpose == Transpose::conjugate,
                 b,
                 x,
                 unknowns_,
                 unknowns_};
    pass.b.data += first * b.strides[1];
    pass.x.data += first * x.strides[1];
    pass.b.extents[1] = pass.x.extents[1] = smaller(Index{max_columns}, b.extents[1] - first);
    if (jacobi_sweeps_ > 0) {
      iterate(exec, pass, triangle.entries);
    } else {
      substitute(exec, pass, triangle.entries);
    }
  }
}

template <class Exec, class T>
void Substitution<Exec, T>::substitute(const Exec& exec, Pass<T> pass, Index entries) const {
  const Index size = pass.sweep.size;
  if constexpr (is_host<Exec>) {
    if (pass.sweep.depth == 0) {
      return run_by_ticket(exec, "lockstep::solve::rows", size, {1, size, counter_},
                           RowsPass<T, true>{pass});
    }
  }
  T* unknowns = unknowns_;
  for_each_index(
      exec, "lockstep::solve::clear", size * pass.columns(),
      KOKKOS_LAMBDA(Index i) { mark_pending(unknowns + i); });
  run(exec, pass, entries, pass.sweep.depth);
}

/// Starts from the right side over the diagonal.
template <class Exec, class T>
void Substitution<Exec, T>::iterate(const Exec& exec, Pass<T> pass, Index entries) const {
  T* const result = std::exchange(pass.x.data, nullptr);
  pass.known = nullptr;
  for (Index sweep = 0; sweep <= jacobi_sweeps_; ++sweep) {
    pass.solved = unknowns_ + sweep % 2 * max_columns * pass.sweep.size;
    if (sweep == jacobi_sweeps_) pass.x.data = result;
    run(exec, pass, entries, 1);
    pass.known = pass.solved;
  }
}

template <class Exec, class T>
void Substitution<Exec, T>::run(const Exec& exec, const Pass<T>& pass,
                                [[maybe_unused]] Index entries, Index depth) const {
  const char* label = "lockstep::solve::rows";
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (is_cuda<Exec>) {
    // A warp's loads take about as long as five levels do, and levels differ in width.
    constexpr Index levels_ahead = 32;
    const Index count = pass.sweep.tasks.count * pass.columns();
    const Index at_once = levels_ahead * divide_up(count, depth);
    run_warps_by_ticket(exec, label, count, at_once, counter_, 0, WarpsPass<T>{pass});
  } else
#endif
  {
    const Index size = pass.sweep.size;
    const Index grain = depth == 1 ? 16384 : 256;
    const Crew crew = crew_for_levels(exec, size, entries * pass.columns(), depth, grain, counter_);
    run_by_ticket(exec, label, size, crew, RowsPass<T, false>{pass});
    if (pass.x.data == nullptr) return;
    // Apart, since neighbours in x are on different levels, and so with different threads.
    for_each_index(exec, "lockstep::solve::store", size, StoreUnknowns<T>{pass});
  }
}

}  // namespace lockstep::detail
