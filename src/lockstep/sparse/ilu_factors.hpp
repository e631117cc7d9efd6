// The compiled layer of Ilu. It keeps all that it owns in the execution space's own memory.
#pragma once

#include <stdexcept>

#include <lockstep/sparse/ilu_tasks.hpp>
#include <lockstep/sparse/zero_pivot.hpp>

namespace lockstep::detail {

/// What depends on the pattern alone.
template <class Exec, class Ordinal, class Offset>
struct IluAnalysis {
  /// A copy of the caller's pattern, to tell whether a later one differs.
  OwnedPattern<Exec, Ordinal, Offset> input;
  OwnedPattern<Exec, Ordinal, Offset> factors;
  Array<Offset, Exec> diagonals;
  Array<Ordinal, Exec> lower_rows;
  Array<Ordinal, Exec> upper_rows;

  FactorPattern<Ordinal, Offset> pattern() const { return {factors.view(), diagonals.data()}; }

  RowOrder<Ordinal> order(Triangle triangle) const {
    const auto& rows = triangle == Triangle::lower ? lower_rows : upper_rows;
    return {triangle, pattern().rows, rows.size() == 0 ? nullptr : rows.data()};
  }
};

template <class Exec, class T>
Array<T, Exec> copy_of(const Exec& exec, const char* label, const T* from, Index size) {
  auto copy = allocate<T>(exec, label, size);
  T* to = copy.data();
  for_each_index(
      exec, label, size, KOKKOS_LAMBDA(Index i) { to[i] = from[i]; });
  return copy;
}

/// The pattern is valid.
template <class Exec, class Ordinal, class Offset>
IluAnalysis<Exec, Ordinal, Offset> analyze_ilu(const Exec& exec, Pattern<Ordinal, Offset> a) {
  IluAnalysis<Exec, Ordinal, Offset> analysis;
  analysis.input = {
      a.columns,
      copy_of(exec, "lockstep::Ilu::input_row_map", a.row_map, a.rows == 0 ? 0 : a.rows + 1),
      copy_of(exec, "lockstep::Ilu::input_entries", a.entries, a.capacity)};
  analysis.factors = level_zero_pattern(exec, a);
  analysis.diagonals = find_diagonals(exec, analysis.factors.view());
  analysis.lower_rows = rows_by_level(exec, analysis.pattern(), Triangle::lower);
  analysis.upper_rows = rows_by_level(exec, analysis.pattern(), Triangle::upper);
  return analysis;
}

template <class Exec, class T, class Ordinal, class Offset>
class IluFactors {
 public:
  IluFactors(const Exec& exec, IluAnalysis<Exec, Ordinal, Offset> analysis);

  Index size() const { return analysis_.pattern().rows; }
  const IluAnalysis<Exec, Ordinal, Offset>& analysis() const { return analysis_; }
  const T* values() const { return values_.data(); }

  void require_same_pattern(const Exec& exec, Pattern<Ordinal, Offset> a) const;
  void load_values(const Exec& exec, Pattern<Ordinal, Offset> a, const T* a_values);
  void factor(const Exec& exec);
  void solve(const Exec& exec, Strided<const T, 1> b, Strided<T, 1> x) const;

 private:
  Index* ticket() const { return scratch_.data(); }
  Index* first_fault() const { return scratch_.data() + 1; }

  IluAnalysis<Exec, Ordinal, Offset> analysis_;
  Array<T, Exec> values_;
  Array<int, Exec> finished_;
  Array<Word<T>, Exec> unknowns_;
  Array<Index, Exec> scratch_;
};

template <class Exec, class T, class Ordinal, class Offset>
IluFactors<Exec, T, Ordinal, Offset>::IluFactors(const Exec& exec,
                                                 IluAnalysis<Exec, Ordinal, Offset> analysis)
    : analysis_(std::move(analysis)),
      values_(allocate<T>(exec, "lockstep::Ilu::values", analysis_.pattern().capacity)),
      finished_(allocate<int>(exec, "lockstep::Ilu::finished", size())),
      unknowns_(allocate<Word<T>>(exec, "lockstep::Ilu::unknowns", 2 * size())),
      scratch_(allocate<Index>(exec, "lockstep::Ilu::scratch", 2)) {}

template <class Exec, class T, class Ordinal, class Offset>
void IluFactors<Exec, T, Ordinal, Offset>::require_same_pattern(const Exec& exec,
                                                                Pattern<Ordinal, Offset> a) const {
  const auto known = analysis_.input.view();
  if (a.rows != size() || a.capacity != known.capacity) {
    reject("Ilu::refactor", "A has " + std::to_string(a.rows) + " rows and " +
                                std::to_string(a.capacity) +
                                " entries, but the pattern that was analyzed has " +
                                std::to_string(size()) + " and " + std::to_string(known.capacity));
  }
  Index* fault = first_fault();
  fill(exec, "lockstep::Ilu::clear", fault, 1, no_index);
  for_each_index(
      exec, "lockstep::Ilu::compare_patterns", a.rows, KOKKOS_LAMBDA(Index row) {
        bool same = a.begin(row) == known.begin(row) && a.end(row) == known.end(row);
        for (Index p = a.begin(row); same && p < a.end(row); ++p)
          same = a.entries[p] == known.entries[p];
        if (!same) lower_to(fault, row);
      });
  const Index row = read_on_host(exec, fault);
  if (row != no_index) {
    reject("Ilu::refactor",
           "row " + std::to_string(row) +
               " of A differs from the pattern that was analyzed; make a new Ilu for it");
  }
}

template <class Exec, class T, class Ordinal, class Offset>
void IluFactors<Exec, T, Ordinal, Offset>::load_values(const Exec& exec, Pattern<Ordinal, Offset> a,
                                                       const T* a_values) {
  const auto pattern = analysis_.pattern();
  T* to = values_.data();
  int* finished = finished_.data();
  for_each_index(
      exec, "lockstep::Ilu::load_values", a.rows, KOKKOS_LAMBDA(Index row) {
        finished[row] = 0;
        for (Index q = pattern.begin(row); q < pattern.end(row); ++q) to[q] = 0;
        for (Index p = a.begin(row), q = pattern.begin(row); p < a.end(row); ++p) {
          if (a.entries[p] >= a.rows) continue;
          if (q == pattern.end(row) || pattern.entries[q] != a.entries[p]) {
            q = first_not_below(pattern.entries, pattern.begin(row), pattern.end(row),
                                a.entries[p]);
          }
          to[q] = (Pack<T>(to[q]) + a_values[p])[0];
          ++q;
        }
      });
}

template <class Exec, class T, class Ordinal, class Offset>
void IluFactors<Exec, T, Ordinal, Offset>::factor(const Exec& exec) {
  const auto order = analysis_.order(Triangle::lower);
  fill(exec, "lockstep::Ilu::clear", first_fault(), 1, no_index);
  run_in_order(exec, "lockstep::Ilu::factor", size(), ticket(), order.host_workers(exec),
               FactorTasks<T, Ordinal, Offset>{analysis_.pattern(), order, values_.data(),
                                               finished_.data(), first_fault()});
  const Index fault = read_on_host(exec, first_fault());
  if (fault < size()) throw ZeroPivot(fault);
  if (fault != no_index) {
    throw std::runtime_error(
        "lockstep::Ilu: row " + std::to_string(fault - size()) +
        " of the factors holds an infinity or a NaN; check A's values and their scale");
  }
}

template <class Exec, class T, class Ordinal, class Offset>
void IluFactors<Exec, T, Ordinal, Offset>::solve(const Exec& exec, Strided<const T, 1> b,
                                                 Strided<T, 1> x) const {
  using Lower = SolveTasks<Triangle::lower, T, Ordinal, Offset>;
  using Upper = SolveTasks<Triangle::upper, T, Ordinal, Offset>;
  const auto down = analysis_.order(Triangle::lower);
  const auto up = analysis_.order(Triangle::upper);
  const Strided<const T, 1> halfway{x.data, {x.extents[0]}, {x.strides[0]}};
  fill(exec, "lockstep::Ilu::clear", unknowns_.data(), 2 * size(), Word<T>{Lower::unsolved});
  run_in_order(exec, "lockstep::Ilu::solve_lower", size(), ticket(), down.host_workers(exec),
               Lower{analysis_.pattern(), down, values(), b, unknowns_.data(), x});
  run_in_order(exec, "lockstep::Ilu::solve_upper", size(), ticket(), up.host_workers(exec),
               Upper{analysis_.pattern(), up, values(), halfway, unknowns_.data() + size(), x});
}

}  // namespace lockstep::detail
