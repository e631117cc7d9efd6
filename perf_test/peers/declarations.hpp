// The peers' entry points. Each returns the call to time, after any set-up that a user would do
// once.
#pragma once

#include "peers/problems.hpp"

namespace bench {

template <class T>
Timed eigen_invert(DenseProblem<T> problem);
template <class T>
Timed eigen_solve(DenseProblem<T> problem);
template <class T>
Timed eigen_eigh(DenseProblem<T> problem);
template <class T>
Timed cublas_solve(DenseProblem<T> problem);
template <class T>
Timed cusolver_eigh(DenseProblem<T> problem);
template <class T>
Timed mkl_invert(DenseProblem<T> problem);
template <class T>
Timed cublas_matinv(DenseProblem<T> problem);
template <class T>
Timed cublas_getrf_getri(DenseProblem<T> problem);
template <class Exec, class T>
Timed kokkos_batched_invert(DenseProblem<T> problem);

template <class S>
Timed boost_histogram(Counting<S> problem);
template <class S>
Timed cub_histogram(Counting<S> problem);

template <class T>
Timed sleef_map(const Mapping<T>& problem);
template <class T>
Timed mkl_map(const Mapping<T>& problem);
template <class T>
Timed libm_map(const Mapping<T>& problem);
template <class T>
Timed cuda_libm_map(const Mapping<T>& problem);

template <class T>
IluPhases cusparse_ilu(SparseSystem<T, int, int> problem);
template <class T>
ColoringRun cusparse_color(SparseSystem<T, int, int> problem);
template <class Exec>
IluPhases kokkos_sparse_ilu(SparseSystem<double, int, int> problem, int level,
                            Index factor_entries);
template <class Exec>
ColoringRun kokkos_sparse_color(SparseSystem<double, int, int> problem, Colored what,
                                bool by_vbbit);
ColoringRun colpack_color_columns(SparseSystem<double, int, int> problem);

}  // namespace bench
