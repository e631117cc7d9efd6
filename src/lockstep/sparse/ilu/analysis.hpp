// All of an incomplete factorization that depends on the pattern alone.
#pragma once

#include <lockstep/sparse/coloring/instances.hpp>
#include <lockstep/sparse/ilu/fill.hpp>
#include <lockstep/sparse/ilu/options.hpp>
#include <lockstep/sparse/ilu/warp_plan.hpp>
#include <lockstep/sparse/triangular/instances.hpp>

namespace lockstep::detail {

template <class Exec>
struct IluAnalysis {
  Input<Exec> input;
  bool has_duplicates = false;
  Slab<Exec> label_storage;
  OwnedTriangle<Exec> lower;
  OwnedTriangle<Exec> upper;
  /// The one is for threads that take whole rows, and the other for CUDA.
  Index longest_row = 0;
  OwnedWarpPlan<Exec> plan;

  Index size() const { return input.pattern.rows; }
  FactorLayout layout() const { return {lower.plain, upper.plain, lower.columns, upper.columns}; }
};

/// Orders the rows by color, and by their own order within a color. Blocks.
template <class Exec>
Relabelling order_by_color(const Exec& exec, Rows a, Slab<Exec>& storage) {
  int* new_of_old = nullptr;
  int* old_of_new = nullptr;
  storage =
      allocate_slab(exec, "lockstep::Ilu::ordering", {{new_of_old, a.rows}, {old_of_new, a.rows}});
  int* colors = new_of_old;
  const int count = color_greedily(exec, a, ColoringKind::distance1, {}, colors);
  const auto starts = allocate<std::size_t>(exec, "lockstep::Ilu::color_starts", count + 1);
  list_by_color(exec, colors, a.rows, count, false, starts.data(), old_of_new);
  invert_permutation(exec, old_of_new, a.rows, new_of_old);
  exec.fence();
  return {new_of_old, old_of_new};
}

/// Throws beyond the limit.
template <class Exec>
LOCKSTEP_LAUNCHER Index longest_factor_row(const Exec& exec, Strict lower, Strict upper) {
  const Index longest = highest_of(
      exec, "lockstep::Ilu::longest_row", lower.rows,
      KOKKOS_LAMBDA(Index row) { return lower.size(row) + 1 + upper.size(row); });
  if (longest > Step::max_cells) {
    throw std::overflow_error("lockstep::Ilu: a row of the factors has " + std::to_string(longest) +
                              " entries, more than the limit of 2^26");
  }
  return longest;
}

/// Blocks.
template <class Exec>
IluAnalysis<Exec> analyze_ilu(const Exec& exec, Input<Exec> input, int level_of_fill,
                              IluOrdering ordering, Index offset_limit) {
  IluAnalysis<Exec> result;
  result.input = input;
  Relabelling labels;
  if (ordering == IluOrdering::multicolor && result.size() > 0)
    labels = order_by_color(exec, input.pattern, result.label_storage);
  const auto both =
      add_fill(exec, split_into_triangles(exec, input.pattern, labels, result.has_duplicates),
               level_of_fill, offset_limit);
  if (!is_cuda<Exec> || result.size() > Step::max_cells)
    result.longest_row = longest_factor_row(exec, both.lower, both.upper);

  Index* scratch = nullptr;
  const auto storage = borrow_analysis_scratch(
      exec, result.size(), larger(both.lower_entries, both.upper_entries), scratch);
  const auto down =
      order_rows(exec, both.lower, both.lower_entries, Triangle::lower, labels, scratch);
  const bool is_mirrored = both.lower_entries == both.upper_entries &&
                           (down.depth == 0 || suits_in_reverse(exec, both.upper, scratch));
  const auto up = is_mirrored ? down
                              : order_rows(exec, both.upper, both.upper_entries, Triangle::upper,
                                           labels, scratch);
  result.lower = lay_out_triangle(exec, both.lower, both.lower_entries,
                                  {Triangle::lower, false, labels}, down, scratch);
  result.upper = lay_out_triangle(exec, both.upper, both.upper_entries,
                                  {Triangle::upper, true, labels}, up, scratch);
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (is_cuda<Exec>) {
    result.plan =
        plan_for_warps(exec, result.layout(), input.pattern, result.lower, result.upper, scratch);
  }
#endif
  exec.fence();
  return result;
}

}  // namespace lockstep::detail
