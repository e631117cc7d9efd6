// The peers' entry points. Each returns the call to time, after any set-up that a user would do
// once.
#pragma once

#include "peers/problems.hpp"

namespace bench {

template <class T>
Timed eigen_invert(DenseProblem<T> problem);
template <class T>
Timed eigen_invert_spd(DenseProblem<T> problem);
template <class T>
Timed eigen_determinant(DenseProblem<T> problem);
template <class T>
Timed eigen_solve(DenseProblem<T> problem);
template <class T>
Timed eigen_eigh(DenseProblem<T> problem);
template <class T>
Timed cublas_solve(DenseProblem<T> problem);
template <class T>
Timed cublas_determinant(DenseProblem<T> problem);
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
/// With the edges of the even bins given one by one.
Timed cub_histogram_by_edges(Counting<float> problem, const float* edges);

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
/// After its set-up. b and x have `columns` columns, one after another.
template <class T>
Timed cusparse_ilu_apply(SparseSystem<T, int, int> problem, int columns, bool transposed);
template <class T>
ColoringRun cusparse_color(SparseSystem<T, int, int> problem);
template <class Exec>
IluPhases kokkos_sparse_ilu(SparseSystem<double, int, int> problem, int level,
                            Index factor_entries);
template <class Exec>
ColoringRun kokkos_sparse_color(SparseSystem<double, int, int> problem, Colored what,
                                bool by_vbbit);
ColoringRun colpack_color_columns(SparseSystem<double, int, int> problem);

/// Returns the number of entries.
Index kokkos_read_matrix(const std::string& path);
Timed kokkos_write_matrix(SparseSystem<double, int, int> problem, const std::string& path);

}  // namespace bench
