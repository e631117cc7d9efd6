// The compiled layer of Ilu. It keeps all that it owns in the execution space's own memory.
#pragma once

#include <stdexcept>
#include <string>

#include <lockstep/sparse/ilu/analysis.hpp>
#include <lockstep/sparse/ilu/row_cuda.hpp>
#include <lockstep/sparse/ilu/row_threads.hpp>

namespace lockstep::detail {

template <class Exec, class T>
class IluFactors {
 public:
  IluFactors(const Exec& exec, IluAnalysis<Exec> analysis, const IluOptions& options);

  const IluAnalysis<Exec>& analysis() const { return analysis_; }
  const T* values(Triangle triangle) const {
    return triangle == Triangle::lower ? lower_values_ : upper_values_;
  }

  /// Returns the number of replaced pivots. Throws if the input was found changed. Blocks.
  Index factor(const Exec& exec, const char* function, const T* a_values);
  void solve(const Exec& exec, Transpose transpose, Strided<const T, 2> b, Strided<T, 2> x) const;

 private:
  void run(const Exec& exec, const FactorRows<T>& rows);

  IluAnalysis<Exec> analysis_;
  IluOptions options_;
  Substitution<Exec, T> substitution_;
  Slab<Exec> storage_;
  T* lower_values_ = nullptr;
  T* upper_values_ = nullptr;
  T* row_sums_ = nullptr;
  Crew crew_{};
  Index cells_per_worker_ = 0;
  Number<T>* cells_ = nullptr;
  int* maps_ = nullptr;
  Index* spilled_ = nullptr;
};

template <class Exec, class T>
IluFactors<Exec, T>::IluFactors(const Exec& exec, IluAnalysis<Exec> analysis,
                                const IluOptions& options)
    : analysis_(std::move(analysis)),
      options_(options),
      substitution_(exec, analysis_.size(), options.jacobi_sweeps,
                    analysis_.lower.plain.depth == 0 && analysis_.upper.plain.depth == 0) {
  const Index size = analysis_.size();
  const Index entries = analysis_.lower.entries + analysis_.upper.entries;
  crew_ = crew_for_levels(exec, size, entries, is_cuda<Exec> ? 0 : analysis_.lower.plain.depth, 128,
                          substitution_.counter());
  // A cache line apart.
  cells_per_worker_ = is_cuda<Exec> ? analysis_.plan.spilled_cells : analysis_.longest_row + 16;
  // The workers' maps and cells must not add up to much more than the factors.
  crew_.workers = smaller(crew_.workers, 1 + 16 * entries / (size + 2 * cells_per_worker_ + 1));
  const Index maps = is_cuda<Exec> ? 0 : crew_.workers * size;
  storage_ = allocate_slab(exec, "lockstep::Ilu::values",
                           {{lower_values_, analysis_.lower.entries},
                            {upper_values_, analysis_.upper.entries},
                            {row_sums_, options.relaxation != 0 ? size : 0},
                            {cells_, crew_.workers * cells_per_worker_},
                            {maps_, maps},
                            {spilled_, 1}});
  if (options.relaxation == 0) row_sums_ = nullptr;
  fill(exec, "lockstep::Ilu::clear", maps_, maps, 0);
}

/// Marks what other rows wait for: all of U on CUDA, and otherwise its pivots.
template <class T, bool Everything>
struct ClearFactors {
  FactorRows<T> rows;
  Index* spilled;

  LOCKSTEP_INLINE void operator()(Index i) const {
    if (i == 0) *spilled = 0;
    mark_pending(rows.upper_values + (Everything ? i : rows.upper.begin(i)));
    if (rows.row_sums != nullptr && i < rows.upper.size) mark_pending(rows.row_sums + i);
  }
};

template <class Exec, class T>
void IluFactors<Exec, T>::run(const Exec& exec, const FactorRows<T>& rows) {
  const char* label = "lockstep::Ilu::factor";
  const ClearFactors<T, is_cuda<Exec>> clear{rows, spilled_};
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (is_cuda<Exec>) {
    const WarpPlan& plan = analysis_.plan;
    // A row must start about one level earlier for each entry that it has in L.
    const Index levels_ahead = 12 + analysis_.lower.entries / rows.lower.size;
    const Index at_once = levels_ahead * divide_up(plan.tasks.count, rows.lower.depth);
    for_each_index(exec, "lockstep::Ilu::clear", analysis_.upper.entries, clear);
    run_warps_by_ticket(exec, label, plan.tasks.count, at_once, crew_.counter,
                        FactorByWarps<T>::shared_bytes_per_warp,
                        FactorByWarps<T>{rows, plan, cells_, spilled_});
  } else
#endif
  {
    if (crew_.workers > 1) for_each_index(exec, "lockstep::Ilu::clear", analysis_.size(), clear);
    run_by_ticket(exec, label, analysis_.size(), crew_,
                  FactorByThreads<T>{rows, cells_, cells_per_worker_, maps_});
  }
}

template <class Exec, class T>
Index IluFactors<Exec, T>::factor(const Exec& exec, const char* function, const T* a_values) {
  using R = Real<T>;
  const Input<Exec>& input = analysis_.input;
  const Index size = analysis_.size();
  if (size == 0) return 0;
  run(exec, {analysis_.layout(), input.pattern, analysis_.has_duplicates, a_values, lower_values_,
             upper_values_, row_sums_, static_cast<R>(options_.shift),
             static_cast<R>(options_.relative_shift), static_cast<R>(options_.relaxation),
             static_cast<R>(options_.min_pivot), input.outcome});
  const Outcome outcome = input.take_outcome(exec);
  require_unchanged(function, outcome);
  if (outcome.fault == no_index) return outcome.replaced_pivots;

  const int* old_of_new = analysis_.lower.plain.labels.old_of_new;
  Index row = outcome.fault % size;
  if (old_of_new != nullptr) row = read_on_host(exec, old_of_new + row);
  if (outcome.fault < size) {
    throw ZeroPivot(function, row,
                    "set shift or min_pivot in IluOptions, or permute large entries onto the "
                    "diagonal");
  }
  throw std::runtime_error(std::string("lockstep::") + function + ": row " + std::to_string(row) +
                           " of the factors holds an infinity or a NaN; check A's values and "
                           "their scale");
}

template <class Exec, class T>
void IluFactors<Exec, T>::solve(const Exec& exec, Transpose transpose, Strided<const T, 2> b,
                                Strided<T, 2> x) const {
  const auto with = [&](bool lower, Strided<const T, 2> right_side) {
    substitution_.solve(exec, lower ? analysis_.lower : analysis_.upper,
                        lower ? lower_values_ : upper_values_, transpose, right_side, x);
  };
  with(transpose == Transpose::no, b);
  with(transpose != Transpose::no,
       {x.data, {x.extents[0], x.extents[1]}, {x.strides[0], x.strides[1]}});
}

}  // namespace lockstep::detail
