// The arithmetic of factoring and solving, one row a task.
#pragma once

#include <lockstep/core/pack_math.hpp>
#include <lockstep/sparse/row_schedule.hpp>

namespace lockstep::detail {

/// Subtracts earlier rows from a row, in ascending order, within the pattern.
template <class T, class Ordinal, class Offset>
struct FactorTasks {
  FactorPattern<Ordinal, Offset> pattern;
  RowOrder<Ordinal> order;
  T* values;
  int* finished;
  /// The lowest row with a bad pivot, or the number of rows plus the lowest with another bad entry.
  Index* first_fault;

  struct State {
    Index row;
    Index next;
  };

  LOCKSTEP_INLINE State start(Index i) const { return {order(i), pattern.begin(order(i))}; }

  LOCKSTEP_INLINE bool advance(State& state) const {
    for (; state.next < pattern.diagonal(state.row); ++state.next) {
      const Index source = pattern.entries[state.next];
      if (load_relaxed(finished + source) == 0) return false;
      order_memory();
      subtract_row(source, state.next, pattern.end(state.row));
    }
    order_memory();
    store_relaxed(finished + state.row, 1);
    check(state.row);
    return true;
  }

 private:
  LOCKSTEP_INLINE void subtract_row(Index source, Index p, Index end) const {
    const Pack<T> multiplier = Pack<T>(values[p]) / values[pattern.diagonal(source)];
    values[p++] = multiplier[0];
    const Index source_end = pattern.end(source);
    for (Index q = pattern.diagonal(source) + 1; p < end && q < source_end;) {
      if (pattern.entries[p] < pattern.entries[q]) {
        p = skip(p, end, pattern.entries[q]);
      } else if (pattern.entries[q] < pattern.entries[p]) {
        q = skip(q, source_end, pattern.entries[p]);
      } else {
        values[p] = fma(-multiplier, values[q], values[p])[0];
        ++p;
        ++q;
      }
    }
  }

  /// A search through a long row, so that a dense one does not cost its length for each neighbour.
  LOCKSTEP_INLINE Index skip(Index p, Index end, Index column) const {
    const bool is_far = p + 16 < end && pattern.entries[p + 16] < column;
    return is_far ? first_not_below(pattern.entries, p + 16, end, column) : p + 1;
  }

  LOCKSTEP_INLINE void check(Index row) const {
    const Pack<T> pivot = values[pattern.diagonal(row)];
    if (any(is_zero(pivot) | !is_finite(pivot))) return lower_to(first_fault, row);
    for (Index p = pattern.begin(row); p < pattern.end(row); ++p) {
      if (!all(is_finite(Pack<T>(values[p])))) return lower_to(first_fault, pattern.rows + row);
    }
  }
};

/// Substitution in L, whose diagonal is 1, or in U. An unknown is its own ready flag: until it is
/// solved, it holds a NaN that no result is allowed to be.
template <Triangle Which, class T, class Ordinal, class Offset>
struct SolveTasks {
  static constexpr Word<T> unsolved = -1;

  FactorPattern<Ordinal, Offset> pattern;
  RowOrder<Ordinal> order;
  const T* values;
  Strided<const T, 1> right_side;
  Word<T>* unknowns;
  Strided<T, 1> result;

  struct State {
    Index row;
    Stretch needs;
    Pack<T> rest;
  };

  LOCKSTEP_INLINE State start(Index i) const {
    const Index row = order(i);
    return {row, off_diagonal(pattern, Which, row), right_side(row)};
  }

  LOCKSTEP_INLINE bool advance(State& state) const {
    for (Stretch& needs = state.needs; needs.next != needs.stop; needs.next += needs.step) {
      const Pack<T> coefficient = values[needs.next];
      const Word<T> unknown = load_relaxed(unknowns + pattern.entries[needs.next]);
      if (unknown == unsolved) return false;
      state.rest = fma(-coefficient, bit_cast<T>(unknown), state.rest);
    }
    if constexpr (Which == Triangle::upper) state.rest = state.rest / values[state.needs.stop];
    const Word<T> bits = state.rest.bits()[0];
    store_relaxed<Word<T>>(unknowns + state.row,
                           bits == unsolved ? Word<T>{Format<T>::quiet_nan} : bits);
    result(state.row) = state.rest[0];
    return true;
  }
};

}  // namespace lockstep::detail
