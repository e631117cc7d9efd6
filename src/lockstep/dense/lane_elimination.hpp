// The elimination with one matrix in each lane. Lanes differ in their pivots, so columns move by
// selects: the pivot's goes to the front, and the others keep their order.
#pragma once

#include <lockstep/dense/matrix.hpp>
#include <lockstep/dense/pivot_product.hpp>

namespace lockstep::detail {

template <Form F, class X, int N>
class LaneElimination {
  using P = Real<X>;
  using Bits = typename P::Bits;
  using Pivot = Pivoting<typename P::value_type>;
  static constexpr bool pivots = F == Form::general;

 public:
  Verdict<P> verdict;

  LOCKSTEP_INLINE void invert(Matrix<X, N>& a) {
    equilibrate(a);
    LOCKSTEP_UNROLL
    for (int k = 0; k < N; ++k) step<true>(a, k);
    repeat<N>([&](int j) LOCKSTEP_INLINE_LAMBDA { finish_column(a, j); });
  }

  LOCKSTEP_INLINE X determinant(Matrix<X, N>& a) {
    equilibrate(a);
    PivotProduct<X> product;
    LOCKSTEP_UNROLL
    for (int k = 0; k < N; ++k) {
      const X pivot = step<false>(a, k);
      const auto moved_oddly = ((pivot_tag_[k] ^ Pivot::tag(k)) >> Pivot::tag_shift & 1) != 0;
      product.include(pivot, moved_oddly, row_scale_[k], column_scale_[k]);
    }
    return product.value(verdict);
  }

 private:
  LOCKSTEP_INLINE void equilibrate(Matrix<X, N>& a) {
    P column_sum[N];
    LOCKSTEP_UNROLL
    for (P& sum : column_sum) sum = 0;
    repeat<N>([&](int i) LOCKSTEP_INLINE_LAMBDA {
      Largest<P> largest;
      LOCKSTEP_UNROLL
      for (int j = 0; j < N; ++j) largest.include_exponent(a(i, j));
      const P scale = row_scale_[i] = pivots ? largest.scale() : symmetric_scale_for(a(i, i));
      verdict.input.include(largest);
      verdict.row_scales.include_exponent(scale);
      LOCKSTEP_UNROLL
      for (int j = 0; j < N; ++j) {
        a(i, j) = a(i, j) * scale;
        column_sum[j] = is_first(i) ? magnitude(a(i, j)) : column_sum[j] + magnitude(a(i, j));
      }
    });
    LOCKSTEP_UNROLL
    for (int j = 0; j < N; ++j) {
      column_scale_[j] = pivots ? scale_for(column_sum[j]) : row_scale_[j];
      verdict.column_scales.include_exponent(column_scale_[j]);
      verdict.norm.include(column_sum[j] * column_scale_[j]);
    }
  }

  /// Spares an addition of zero where it costs no branch.
  static LOCKSTEP_INLINE bool is_first(int i) { return N <= max_outer_unroll && i == 0; }

  /// Step 0 also applies the column scales.
  LOCKSTEP_INLINE void load_row(const Matrix<X, N>& a, int i, int k, X (&row)[N]) const {
    LOCKSTEP_UNROLL
    for (int j = 0; j < N; ++j) row[j] = k == 0 ? a(i, j) * column_scale_[j] : a(i, j);
  }

  LOCKSTEP_INLINE typename P::Condition lies_before_pivot(int k, int position) const {
    return pivot_tag_[k] < Pivot::tag(position);
  }

  LOCKSTEP_INLINE void bring_pivot_forward(int k, X (&row)[N]) const {
    LOCKSTEP_UNROLL
    for (int j = N - 1; j > 0; --j) {
      if (pivots && j > k) swap_if(lies_before_pivot(k, j - 1), row[j - 1], row[j]);
    }
  }

  /// Returns the pivot. The rows above it matter only for the inverse.
  template <bool WithRowsAbove>
  LOCKSTEP_INLINE X step(Matrix<X, N>& a, int k) {
    X multipliers[N];
    load_row(a, k, k, multipliers);
    Bits best = Pivot::rank(multipliers[k]) | Pivot::tag(k);
    LOCKSTEP_UNROLL
    for (int j = 1; j < N; ++j) {
      if (j > k) best = max_leading(best, Pivot::rank(multipliers[j]) | Pivot::tag(j));
    }
    pivot_tag_[k] = best & Pivot::tag_mask;
    bring_pivot_forward(k, multipliers);
    const X pivot = multipliers[k];
    if constexpr (!pivots) verdict.require_positive(pivot);
    pivot_reciprocal_[k] = reciprocal(pivot);
    LOCKSTEP_UNROLL
    for (int j = 0; j < N; ++j) {
      a(k, j) = multipliers[j] =
          j == k ? from_parts<X>(1) : multiplier(multipliers[j], pivot_reciprocal_[k]);
    }

    // The next pivot's row goes first, so that its search overlaps the others.
    repeat<N, N - 1>([&](int count) LOCKSTEP_INLINE_LAMBDA {
      const bool is_above = k + 1 + count >= N;
      if (is_above && !WithRowsAbove) return;
      const int i = k + 1 + count - (is_above ? N : 0);
      X row[N];
      load_row(a, i, k, row);
      bring_pivot_forward(k, row);
      LOCKSTEP_UNROLL
      for (int j = 0; j < N; ++j)
        a(i, j) = j == k ? row[k] : eliminate(row[j], multipliers[j], row[k]);
    });
    return pivot;
  }

  LOCKSTEP_INLINE void finish_column(Matrix<X, N>& a, int j) {
    X column[N];
    P sum = 0;
    LOCKSTEP_UNROLL
    for (int i = 0; i < N; ++i) {
      column[i] = a(i, j) * pivot_reciprocal_[j];
      sum = i == 0 ? magnitude(column[i]) : sum + magnitude(column[i]);
    }
    verdict.inverse_norm.include(sum);
    LOCKSTEP_UNROLL
    for (int k = N - 2; k >= 0; --k) {
      LOCKSTEP_UNROLL
      for (int i = 1; i < N; ++i) {
        if (pivots && i > k) swap_if(lies_before_pivot(k, i - 1), column[i - 1], column[i]);
      }
    }
    LOCKSTEP_UNROLL
    for (int i = 0; i < N; ++i) a(i, j) = unscale(column[i], row_scale_[j], column_scale_[i]);
  }

  P row_scale_[N];
  P column_scale_[N];
  Bits pivot_tag_[N];
  X pivot_reciprocal_[N];
};

}  // namespace lockstep::detail
