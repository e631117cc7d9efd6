// The arithmetic of pivoted Gauss-Jordan elimination, which every schedule shares.
//
// 1. Scale the rows, then the columns, by powers of two: B = R A C.
// 2. In step k, take the pivot from column k and add multiples of its row to all others. Column k
//    is then free, and takes the multipliers.
// 3. Divide each row by its pivot. That is B's inverse with permuted columns.
// 4. Judge the condition by the 1-norms of B and its inverse, and undo permutation and scaling.
//
// Sums run over rows in ascending order. Maxima have no order.
#pragma once

#include <lockstep/dense/number.hpp>
#include <lockstep/dense/status.hpp>

namespace lockstep::detail {

/// A running maximum of magnitudes, to their leading 32 bits. NaN is the largest.
template <class P>
struct Largest {
  using T = typename P::value_type;
  typename P::Bits bits = Format<T>::min_normal;

  LOCKSTEP_INLINE void include(P x) {
    bits = max_leading(bits, x.bits() & (Format<T>::magnitude_mask & leading_mask<T>));
  }
  /// Cheaper, where only the power of two matters.
  template <class X>
  LOCKSTEP_INLINE void include_exponent(X x) {
    bits = max_leading(bits, exponent_field(x));
  }
  LOCKSTEP_INLINE P value() const { return P::from_bits(bits); }

  /// After include_exponent: the power of two that takes the maximum into [2, 4). It is 0 for an
  /// infinity or a NaN, so that scaling makes a NaN of either.
  LOCKSTEP_INLINE P scale() const { return P::from_bits(bits ^ Format<T>::infinity); }
};

template <class P>
LOCKSTEP_INLINE P scale_for(P x) {
  Largest<P> largest;
  largest.include_exponent(x);
  return largest.scale();
}

/// The pivot is the candidate with the greatest rank, and of several the first. A rank is the
/// magnitude's leading 27 bits, which leaves room for a tag that breaks ties among 32 rows.
template <class P>
struct Pivoting {
  using T = typename P::value_type;
  using Bits = typename P::Bits;
  static constexpr int tag_shift = Format<T>::width - 32;
  static constexpr int max_tagged_rows = 32;
  static constexpr Word<T> tag_mask = Word<T>{max_tagged_rows - 1} << tag_shift;
  static constexpr Word<T> rank_mask = Format<T>::magnitude_mask & leading_mask<T> & ~tag_mask;

  template <class X>
  static LOCKSTEP_INLINE Bits rank(X x) {
    if constexpr (is_complex<X>) {
      return magnitude(x).bits() & rank_mask;
    } else {
      return x.bits() & rank_mask;
    }
  }

  static LOCKSTEP_INLINE constexpr Word<T> tag(int position) {
    return Word<T>{max_tagged_rows - 1 - position} << tag_shift;
  }
};

/// What the elimination has learnt of a matrix.
template <class P>
struct Verdict {
  using T = typename P::value_type;
  using Condition = typename P::Condition;

  /// The 1-norms of the scaled matrix and of its inverse.
  Largest<P> norm;
  Largest<P> inverse_norm;
  Largest<P> row_scales;
  Largest<P> column_scales;

  LOCKSTEP_INLINE P condition_number() const { return norm.value() * inverse_norm.value(); }
  LOCKSTEP_INLINE Condition is_regular() const {
    return is_within(condition_number(), 1 / Format<T>::epsilon);
  }

  /// Regular, and no entry of the inverse can have overflowed.
  LOCKSTEP_INLINE Condition is_surely_ok() const {
    const P bound = (inverse_norm.value() * 2) * row_scales.value() * column_scales.value();
    return is_regular() & is_finite(bound);
  }

  LOCKSTEP_INLINE typename P::Bits status(Condition result_is_finite) const {
    using Bits = typename P::Bits;
    const Bits not_finite = static_cast<int>(Status::not_finite);
    const Bits if_regular =
        select(result_is_finite, Bits(static_cast<int>(Status::ok)), not_finite);
    const Bits if_finite = select(is_regular(), if_regular, static_cast<int>(Status::singular));
    return select(is_finite(norm.value()), if_finite, not_finite);
  }
};

}  // namespace lockstep::detail
