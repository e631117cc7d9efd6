// One pass over the rows of a triangle, and its arithmetic. A row starts from its right side,
// subtracts its terms in order with one fused operation each, and divides by its diagonal.
#pragma once

#include <lockstep/core/strided.hpp>
#include <lockstep/sparse/triangular/pending.hpp>
#include <lockstep/sparse/triangular/sweep.hpp>

namespace lockstep::detail {

template <class T>
struct Pass {
  Sweep sweep;
  const T* values;
  bool conjugated;
  Strided<const T, 2> b;
  /// Its data is null if this pass does not write it.
  Strided<T, 2> x;
  /// Unknowns by position, one column after another. In a substitution they are the same array. In
  /// a Jacobi sweep `known` is the last one's result, or null for zeros.
  const T* known;
  T* solved;

  LOCKSTEP_INLINE Index columns() const { return b.extents[1]; }
  LOCKSTEP_INLINE Index callers_row(Index position) const {
    return sweep.labels.to_old(sweep.row_at(position));
  }

  LOCKSTEP_INLINE Number<T> coefficient(Index entry) const {
    const auto value = to_number(values[sweep.sources != nullptr ? sweep.sources[entry] : entry]);
    return conjugated ? conjugate(value) : value;
  }

  static LOCKSTEP_INLINE Number<T> subtract(Number<T> sum, Number<T> factor, Number<T> unknown) {
    return fma(-factor, unknown, sum);
  }
};

/// The pass for threads that take whole rows. `InPlace` is a substitution by one thread with the
/// rows in their own order, which keeps its unknowns in x.
template <class T, bool InPlace>
struct RowsPass : Pass<T> {
  LOCKSTEP_INLINE void operator()(Index /*worker*/, Index first, Index last) const {
    const Sweep& order = this->sweep;
    Solved before{-1, {}};
    for (Index i = first; i < last; ++i) {
      const Index position = order.backward ? order.size - 1 - i : i;
      const Index row = InPlace ? position : this->callers_row(position);
      const Terms terms = order.terms(position);
      before = {row, solve(position, row, terms, 0, before)};
      for (Index column = 1; LOCKSTEP_UNLIKELY(column < this->columns()); ++column)
        solve(position, row, terms, column, {-1, {}});
    }
  }

 private:
  /// A short row often needs the one before it, and gets it sooner from a register than from x.
  struct Solved {
    Index row;
    Number<T> value;
  };

  LOCKSTEP_INLINE Number<T> solve(Index position, Index row, Terms terms, Index column,
                                  Solved before) const {
    const Sweep& order = this->sweep;
    Number<T> sum = to_number(this->b(row, column));
    const Index diagonal = terms[terms.count];
    const Index nearest = diagonal - terms.step;
    const bool chained =
        InPlace && terms.count > 0 && terms.count < 4 && order.slots[nearest] == before.row;
    if (InPlace || this->known != nullptr) {
      for (Index e = terms.first; e != (chained ? nearest : diagonal); e += terms.step) {
        const Index slot = order.slots[e];
        sum = this->subtract(sum, this->coefficient(e),
                             InPlace ? to_number(this->x(slot, column))
                                     : wait_for(this->known + column * order.size + slot));
      }
    }
    if (chained) sum = this->subtract(sum, this->coefficient(nearest), before.value);
    if (order.has_diagonal) sum = sum / this->coefficient(diagonal);
    if constexpr (InPlace) {
      this->x(row, column) = to_scalar(sum);
    } else {
      publish(this->solved + column * order.size + position, sum);
    }
    return sum;
  }
};

/// Copies what a RowsPass has solved to x.
template <class T>
struct StoreUnknowns {
  Pass<T> pass;

  LOCKSTEP_INLINE void operator()(Index row) const {
    const T* from = pass.solved + pass.sweep.position_of(row);
    for (Index column = 0; column < pass.columns(); ++column)
      pass.x(pass.sweep.labels.to_old(row), column) = from[column * pass.sweep.size];
  }
};

}  // namespace lockstep::detail
