// A copy of the caller's pattern in the one pair of index types that factors and solves use.
#pragma once

#include <string>

#include <lockstep/core/slab.hpp>
#include <lockstep/sparse/entries.hpp>

namespace lockstep::detail {

using Rows = Pattern<int, std::size_t>;

/// What kernels report to the host.
struct Outcome {
  /// The first row that differs from the pattern that was analyzed.
  Index changed = no_index;
  /// The lowest row with a bad pivot, or the number of rows plus the lowest with another bad entry.
  Index fault = no_index;
  Index replaced_pivots = 0;
};

template <class Exec>
struct Input {
  Slab<Exec> storage;
  /// Every ghost column has become column `rows`.
  Rows pattern;
  Outcome* outcome = nullptr;

  /// Waits for the outcome, and clears it for the next call.
  Outcome take_outcome(const Exec& exec) const {
    const Outcome seen = read_on_host(exec, outcome);
    if (seen.changed != no_index || seen.fault != no_index || seen.replaced_pivots != 0) {
      fill(exec, "lockstep::input::clear", outcome, 1, Outcome{});
      exec.fence();
    }
    return seen;
  }
};

template <class Ordinal, class Offset>
LOCKSTEP_INLINE int narrow_column(const Pattern<Ordinal, Offset>& a, Index p) {
  const Index column = a.entries[p];
  return column < 0 || column >= a.columns ? -1 : static_cast<int>(smaller(column, a.rows));
}

/// Throws unless the pattern is valid and has a square part.
template <class Exec, class Ordinal, class Offset>
LOCKSTEP_LAUNCHER Input<Exec> copy_input(const Exec& exec, const char* function,
                                         Pattern<Ordinal, Offset> a) {
  require_square_part(function, a);
  require_countable_by_int(function, a.rows, "rows");
  validate(exec, function, a);
  std::size_t* row_map = nullptr;
  int* entries = nullptr;
  Outcome* outcome = nullptr;
  const auto storage = allocate_slab(exec, "lockstep::input::pattern",
                                     {{row_map, a.rows + 1}, {entries, a.capacity}, {outcome, 1}});
  for_each_index(
      exec, "lockstep::input::copy", larger(a.rows + 1, a.capacity), KOKKOS_LAMBDA(Index i) {
        if (i == 0) *outcome = Outcome{};
        if (i <= a.rows) row_map[i] = a.rows == 0 ? 0 : a.begin(i);
        if (i < a.capacity) entries[i] = narrow_column(a, i);
      });
  return {storage, {a.rows, a.rows + 1, a.capacity, row_map, entries}, outcome};
}

/// Sets `changed` in the outcome if the patterns differ. It does not block.
template <class Exec, class Ordinal, class Offset>
LOCKSTEP_LAUNCHER void compare_with_input(const Exec& exec, const char* function,
                                          const Input<Exec>& input, Pattern<Ordinal, Offset> a) {
  const Rows known = input.pattern;
  if (a.rows != known.rows || a.capacity != known.capacity) {
    reject(function, "A has " + std::to_string(a.rows) + " rows and " + std::to_string(a.capacity) +
                         " entries, but the pattern that was analyzed has " +
                         std::to_string(known.rows) + " and " + std::to_string(known.capacity));
  }
  if (a.rows == 0) return;
  Index* changed = &input.outcome->changed;
  const char* label = "lockstep::input::compare";
  const auto compare = KOKKOS_LAMBDA(Index i) {
    if (i <= a.rows && a.begin(i) != known.begin(i)) lower_to(changed, larger<Index>(i - 1, 0));
    if (i < a.capacity && narrow_column(a, i) != known.entries[i] && known.is_in_a_row(i))
      lower_to(changed, first_not_below(known.row_map, 0, known.rows, i + 1) - 1);
  };
  const Index count = larger(a.rows + 1, a.capacity);
  if constexpr (is_host<Exec>) {
    for_each_chunk(exec, label, count, 65536, [=](Index begin, Index end) {
      // Loops that vectorize settle the usual case.
      Index differences = 0;
      for (Index i = begin; i < smaller(end, a.rows + 1); ++i)
        differences |= a.begin(i) ^ known.begin(i);
      const auto ghost = static_cast<Ordinal>(a.rows);
      Ordinal other_columns = 0;
      Ordinal highest = -1;
      for (Index i = begin; i < smaller(end, a.capacity); ++i) {
        other_columns |= smaller(a.entries[i], ghost) ^ known.entries[i];
        highest = larger(highest, a.entries[i]);
      }
      if (differences == 0 && other_columns == 0 && highest < a.columns) return;
      for (Index i = begin; i < end; ++i) compare(i);
    });
  } else {
    for_each_index(exec, label, count, compare);
  }
}

inline void require_unchanged(const char* function, const Outcome& outcome) {
  if (outcome.changed == no_index) return;
  reject(function,
         "row " + std::to_string(outcome.changed) +
             " of A differs from the pattern that was analyzed; make a new object for it");
}

}  // namespace lockstep::detail
