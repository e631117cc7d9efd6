// The arithmetic of pivoted Gauss-Jordan elimination, which every schedule shares.
//
// 1. Scale the rows, then the columns, by powers of two: B = R A C.
// 2. In step k, take the pivot from row k and add multiples of its column to all others. Row k is
//    then free, and takes the multipliers.
// 3. Divide each column by its pivot. That is B's inverse, with its rows in pivot order.
// 4. Judge the condition by the 1-norms of B and its inverse, and undo order and scaling.
//
// Sums run down a column, as it is stored. Maxima have no order. A schedule may add a zero
// multiple to the pivot's own column, since no zero keeps its sign.
#pragma once

#include <cstdint>

#include <lockstep/core/number.hpp>
#include <lockstep/dense/status.hpp>

namespace lockstep::detail {

/// A positive definite matrix is given by its lower triangle, scaled by its diagonal, and pivoted
/// on its diagonal.
enum class Form : std::uint8_t { general, positive_definite };

/// A running maximum of magnitudes, to their leading 32 bits. NaN is the largest.
template <class P>
struct Largest {
  using T = typename P::value_type;
  typename P::Bits bits = Format<T>::min_normal;

  LOCKSTEP_INLINE void include(P x) {
    bits = max_leading(bits, x.bits() & (Format<T>::magnitude_mask & leading_mask<T>));
  }
  /// Where only the power of two matters.
  template <class X>
  LOCKSTEP_INLINE void include_exponent(X x) {
    bits = max_leading(bits, exponent_field(x));
  }
  LOCKSTEP_INLINE void include(Largest other) { bits = max_leading(bits, other.bits); }
  LOCKSTEP_INLINE P value() const { return P::from_bits(bits); }

  /// After include_exponent: the power of two that takes the maximum into [2, 4).
  LOCKSTEP_INLINE P scale() const { return P::from_bits(bits ^ Format<T>::infinity); }
};

template <class X>
LOCKSTEP_INLINE Real<X> scale_for(X x) {
  Largest<Real<X>> largest;
  largest.include_exponent(x);
  return largest.scale();
}

/// A power of two near 1 / sqrt(diagonal).
template <class X>
LOCKSTEP_INLINE Real<X> symmetric_scale_for(X diagonal) {
  using F = Format<typename Real<X>::value_type>;
  return Real<X>::from_bits(((scale_for(diagonal).bits() + F::one) >> 1) & F::infinity);
}

/// Entry (i, j) of a Hermitian matrix, from the stored one at (max(i, j), min(i, j)).
template <class X>
LOCKSTEP_INLINE X hermitian_entry(X stored, int i, int j) {
  if (i == j) return from_parts<X>(real_part(stored));
  return i > j ? stored : conjugate(stored);
}

/// The pivot is the candidate with the greatest rank, and of several the one that came first in
/// the input. A rank is the magnitude's leading 27 bits, which leaves room for a tag that breaks
/// ties among 32 columns.
template <class T>
struct Pivoting {
  static constexpr int tag_shift = Format<T>::width - 32;
  static constexpr int max_tagged = 32;
  static constexpr Word<T> tag_mask = Word<T>{max_tagged - 1} << tag_shift;
  static constexpr Word<T> rank_mask = Format<T>::magnitude_mask & leading_mask<T> & ~tag_mask;

  template <class X>
  static LOCKSTEP_INLINE typename Real<X>::Bits rank(X x) {
    if constexpr (is_complex<X>) {
      return magnitude(x).bits() & rank_mask;
    } else {
      return x.bits() & rank_mask;
    }
  }

  static LOCKSTEP_INLINE constexpr Word<T> tag(int column) {
    return Word<T>{max_tagged - 1 - column} << tag_shift;
  }
  static LOCKSTEP_INLINE int column_of(Word<T> tagged) {
    return max_tagged - 1 - static_cast<int>((tagged & tag_mask) >> tag_shift);
  }
};

template <class X>
LOCKSTEP_INLINE X multiplier(X entry_in_pivot_row, X pivot_reciprocal) {
  return entry_in_pivot_row * -pivot_reciprocal;
}

template <class X>
LOCKSTEP_INLINE X eliminate(X entry, X column_multiplier, X entry_in_pivot_column) {
  return fma(column_multiplier, entry_in_pivot_column, entry);
}

/// Entry (i, j) of A's inverse from that of B's, with the scales of A's row j and column i.
template <class X>
LOCKSTEP_INLINE X unscale(X entry, Real<X> row_scale, Real<X> column_scale) {
  return scale_without_negative_zero(entry * row_scale, column_scale);
}

/// What the elimination has learnt of a matrix.
template <class P>
struct Verdict {
  using T = typename P::value_type;
  using Bits = typename P::Bits;
  using Condition = typename P::Condition;

  Largest<P> input;
  /// The 1-norms of the scaled matrix and of its inverse.
  Largest<P> norm;
  Largest<P> inverse_norm;
  Largest<P> row_scales;
  Largest<P> column_scales;
  Condition indefinite{};

  template <class X>
  LOCKSTEP_INLINE void require_positive(X pivot) {
    indefinite = indefinite | (real_part(pivot).bits() <= 0) | !is_finite(pivot);
  }

  LOCKSTEP_INLINE Condition input_is_finite() const { return input.bits < Format<T>::infinity; }

  /// Whether it is ok without a look at the inverse: none of its entries can have overflowed.
  LOCKSTEP_INLINE Condition is_surely_ok() const {
    const P bound = (inverse_norm.value() * 2) * row_scales.value() * column_scales.value();
    return is_regular() & is_finite(bound) & !indefinite;
  }

  LOCKSTEP_INLINE Bits status(Condition result_is_finite) const {
    Bits result = select(result_is_finite, code(Status::ok), code(Status::not_finite));
    result = select(is_regular(), result, code(Status::singular));
    result = select(indefinite, code(Status::not_positive_definite), result);
    return select(input_is_finite(), result, code(Status::not_finite));
  }

  LOCKSTEP_INLINE P reciprocal_condition() const {
    const P known = select(is_finite(condition()) & !indefinite, reciprocal(condition()), P(0));
    return select(input_is_finite(), known, quiet_nan<P>());
  }

  static LOCKSTEP_INLINE Bits code(Status value) { return static_cast<int>(value); }

 private:
  LOCKSTEP_INLINE P condition() const { return norm.value() * inverse_norm.value(); }
  /// An input that is not finite makes the norm infinite or NaN, so it is never regular.
  LOCKSTEP_INLINE Condition is_regular() const {
    return is_within(condition(), 1 / Format<T>::epsilon);
  }
};

template <class P>
struct DenseOutcome {
  Verdict<P> verdict;
  typename P::Bits status;
};

/// The status of a single matrix, and its reciprocal condition unless the pointer is null.
template <class T>
LOCKSTEP_INLINE Status report(const DenseOutcome<Pack<T>>& outcome, T* reciprocal_condition) {
  if (reciprocal_condition != nullptr)
    *reciprocal_condition = outcome.verdict.reciprocal_condition()[0];
  return static_cast<Status>(outcome.status[0]);
}

}  // namespace lockstep::detail
