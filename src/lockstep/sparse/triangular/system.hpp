// The compiled layer of TriangularSolver.
#pragma once

#include <lockstep/sparse/triangular/substitution.hpp>
#include <lockstep/sparse/zero_pivot.hpp>

namespace lockstep::detail {

template <class T>
LOCKSTEP_INLINE bool is_usable_pivot(Pack<T> x) {
  return all(is_finite(x) & !is_zero(x));
}

template <class P>
LOCKSTEP_INLINE bool is_usable_pivot(ComplexPack<P> x) {
  return all(is_finite(x) & !(is_zero(x.re) & is_zero(x.im)));
}

template <class Exec>
struct TriangularAnalysis {
  Input<Exec> input;
  bool has_duplicates = false;
  OwnedTriangle<Exec> triangle;
  Slab<Exec> task_storage;
};

template <class Exec>
LOCKSTEP_LAUNCHER TriangularAnalysis<Exec> analyze_triangular(const Exec& exec, Input<Exec> input,
                                                              Triangle triangle,
                                                              TriangularOptions options) {
  TriangularAnalysis<Exec> result{input, false, {}, {}};
  const auto both = split_into_triangles(exec, input.pattern, {}, result.has_duplicates);
  const bool is_lower = triangle == Triangle::lower;
  const Strict other = is_lower ? both.upper : both.lower;
  if (!options.ignore_other_triangle && (is_lower ? both.upper_entries : both.lower_entries) > 0) {
    const Index row = lowest_of(
        exec, "lockstep::TriangularSolver::find_stray", other.rows,
        KOKKOS_LAMBDA(Index i) { return other.size(i) > 0 ? i : no_index; });
    reject("TriangularSolver", "row " + std::to_string(row) + " of A has an entry " +
                                   (is_lower ? "above" : "below") +
                                   " the diagonal; set ignore_other_triangle to skip those");
  }
  const Index entries = is_lower ? both.lower_entries : both.upper_entries;
  Index* scratch = nullptr;
  const auto storage = borrow_analysis_scratch(exec, other.rows, entries, scratch);
  const Strict rows = is_lower ? both.lower : both.upper;
  result.triangle =
      lay_out_triangle(exec, rows, entries, {triangle, !options.unit_diagonal, {}},
                       order_rows(exec, rows, entries, triangle, {}, scratch), scratch);
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (is_cuda<Exec>)
    result.task_storage = make_warp_tasks(exec, result.triangle.task_requests());
#endif
  exec.fence();
  return result;
}

/// Adds an entry of the caller's matrix to the triangle, if it belongs there.
template <class T>
struct AddEntry {
  Rows input;
  const T* from;
  Sweep sweep;
  const int* columns;
  T* values;

  LOCKSTEP_INLINE void operator()(Index row, Index p) const {
    const Index position = sweep.position_of(row);
    const Index end = sweep.end(position);
    const Index e = first_not_below(columns, sweep.begin(position), end, input.entries[p]);
    if (e < end && columns[e] == input.entries[p])
      values[e] = to_scalar(to_number(values[e]) + to_number(from[p]));
  }

  /// Duplicates are added in their order.
  LOCKSTEP_INLINE void operator()(Index row) const {
    for (Index p = input.begin(row); p < input.end(row); ++p) (*this)(row, p);
  }
};

template <class Exec, class T>
class TriangularSystem {
 public:
  TriangularSystem(const Exec& exec, TriangularAnalysis<Exec> analysis, int jacobi_sweeps);

  const Input<Exec>& input() const { return analysis_.input; }

  /// Throws if the input was found changed, or if the diagonal cannot be divided by.
  LOCKSTEP_LAUNCHER void load(const Exec& exec, const char* function, const T* a_values);

  void solve(const Exec& exec, Transpose transpose, Strided<const T, 2> b, Strided<T, 2> x) const {
    substitution_.solve(exec, analysis_.triangle, values_.data(), transpose, b, x);
  }

 private:
  TriangularAnalysis<Exec> analysis_;
  Array<T, Exec> values_;
  Substitution<Exec, T> substitution_;
};

template <class Exec, class T>
TriangularSystem<Exec, T>::TriangularSystem(const Exec& exec, TriangularAnalysis<Exec> analysis,
                                            int jacobi_sweeps)
    : analysis_(std::move(analysis)),
      values_(allocate<T>(exec, "lockstep::TriangularSolver::values", analysis_.triangle.entries)),
      substitution_(exec, input().pattern.rows, jacobi_sweeps,
                    analysis_.triangle.plain.depth == 0) {}

template <class Exec, class T>
void TriangularSystem<Exec, T>::load(const Exec& exec, const char* function, const T* a_values) {
  const char* label = "lockstep::TriangularSolver::load";
  const Sweep sweep = analysis_.triangle.plain;
  T* values = values_.data();
  const AddEntry<T> add{input().pattern, a_values, sweep, analysis_.triangle.columns, values};
  fill(exec, label, values, analysis_.triangle.entries, T(0));
  if (analysis_.has_duplicates) {
    for_each_index(exec, label, sweep.size, add);
  } else {
    for_each_entry(exec, label, input().pattern, add);
  }
  Index* fault = &input().outcome->fault;
  for_each_index(
      exec, "lockstep::TriangularSolver::check", sweep.has_diagonal ? sweep.size : 0,
      KOKKOS_LAMBDA(Index position) {
        const Terms terms = sweep.terms(position);
        if (!is_usable_pivot(to_number(values[terms[terms.count]])))
          lower_to(fault, sweep.row_at(position));
      });
  const Outcome outcome = input().take_outcome(exec);
  require_unchanged(function, outcome);
  if (outcome.fault != no_index)
    throw ZeroPivot(function, outcome.fault, "if the diagonal is implied, set unit_diagonal");
}

}  // namespace lockstep::detail
