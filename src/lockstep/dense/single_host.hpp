// On a CPU: one matrix of a fixed size, with packs along its rows, since it has no neighbours to
// fill the lanes.
#pragma once

#include <type_traits>

#include <lockstep/dense/matrix.hpp>
#include <lockstep/dense/register_elimination.hpp>
#include <lockstep/dense/rows_host.hpp>

namespace lockstep::detail {
inline namespace LOCKSTEP_ISA {

template <class T, int N>
constexpr bool fits_registers = (permutes_lanes && is_real<T> && N <= 8);

/// Below this size a single lane is faster, since moves between lanes are slow.
template <Form F, class T>
constexpr int min_size_along_rows = is_complex<T>        ? 6
                                    : !permutes_lanes    ? 9
                                    : F == Form::general ? 4
                                                         : 5;

template <class T, int N>
void eliminate_alone(RowElimination<T, N>& elimination, MatrixRef<const T> m,
                     bool with_rows_above) {
  elimination.load(m);
  elimination.equilibrate();
  eliminate_together(&elimination, std::integral_constant<int, 1>{}, with_rows_above);
}

template <int N, class T>
__attribute__((noinline)) ScalarOutcome<T> invert_by_rows(MatrixRef<T> m, bool symmetric) {
  RowElimination<T, N> elimination(N, symmetric);
  eliminate_alone(elimination, read_only(m), true);
  elimination.write_inverse(m);
  return settle_inverse(OneThread{}, N, m, elimination.record(), symmetric, elimination.verdict);
}

template <Form F, class T, int N>
LOCKSTEP_HOST_INLINE ScalarOutcome<T> invert_along_rows(Matrix<T, N>& m) {
  if constexpr (fits_registers<T, N>) {
    RegisterElimination<F, T, N> elimination;
    const auto verdict = elimination.invert(m.values, m.values);
    return settle_inverse(OneThread{}, N, MatrixRef<T>{m.values, N, 1}, {}, false, verdict);
  } else {
    return invert_by_rows<N>(MatrixRef<T>{m.values, N, 1}, F == Form::positive_definite);
  }
}

template <class T, int N>
T determinant_along_rows(const Matrix<T, N>& m) {
  if constexpr (fits_registers<T, N>) {
    RegisterElimination<Form::general, T, N> elimination;
    return elimination.determinant(m.values);
  } else {
    RowElimination<T, N> elimination(N, false);
    eliminate_alone(elimination, MatrixRef<const T>{m.values, N, 1}, false);
    return determinant_from(elimination.record(), N, elimination.verdict);
  }
}

}  // namespace LOCKSTEP_ISA
}  // namespace lockstep::detail
