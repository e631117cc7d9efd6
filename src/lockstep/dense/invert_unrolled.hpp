// The elimination with one matrix in each lane. Every index is a constant, so the matrix can stay
// in registers, and rows and columns are exchanged by selects.
#pragma once

#include <lockstep/dense/elimination.hpp>
#include <lockstep/dense/matrix.hpp>

namespace lockstep::detail {

template <class X, int N>
struct UnrolledElimination {
  using P = Real<X>;
  using Bits = typename P::Bits;
  using Pivot = Pivoting<P>;

  P row_scale[N];
  P column_scale[N];
  Bits pivot_tag[N];
  X pivot_reciprocal[N];
  Verdict<P> verdict;

  LOCKSTEP_INLINE void equilibrate(Matrix<X, N>& a) {
    P column_sum[N];
    LOCKSTEP_UNROLL
    for (int i = 0; i < N; ++i) {
      Largest<P> largest;
      LOCKSTEP_UNROLL
      for (int j = 0; j < N; ++j) largest.include_exponent(a(i, j));
      row_scale[i] = largest.scale();
      verdict.row_scales.include_exponent(row_scale[i]);
      LOCKSTEP_UNROLL
      for (int j = 0; j < N; ++j) {
        a(i, j) = a(i, j) * row_scale[i];
        column_sum[j] = i == 0 ? magnitude(a(i, j)) : column_sum[j] + magnitude(a(i, j));
      }
    }
    LOCKSTEP_UNROLL
    for (int j = 0; j < N; ++j) {
      column_scale[j] = scale_for(column_sum[j]);
      verdict.column_scales.include_exponent(column_scale[j]);
      verdict.norm.include(column_sum[j] * column_scale[j]);
      LOCKSTEP_UNROLL
      for (int i = 0; i < N; ++i) a(i, j) = a(i, j) * column_scale[j];
    }
  }

  LOCKSTEP_INLINE void bring_up_pivot(Matrix<X, N>& a, int k) {
    Bits best = Pivot::rank(a(k, k)) | Pivot::tag(k);
    LOCKSTEP_UNROLL
    for (int i = 1; i < N; ++i) {
      if (i > k) best = max_leading(best, Pivot::rank(a(i, k)) | Pivot::tag(i));
    }
    pivot_tag[k] = best & Pivot::tag_mask;
    LOCKSTEP_UNROLL
    for (int i = 1; i < N; ++i) {
      if (i <= k) continue;
      const auto is_pivot = pivot_tag[k] == Pivot::tag(i);
      LOCKSTEP_UNROLL
      for (int j = 0; j < N; ++j) swap_if(is_pivot, a(k, j), a(i, j));
    }
  }

  LOCKSTEP_INLINE void eliminate(Matrix<X, N>& a) {
    LOCKSTEP_UNROLL
    for (int k = 0; k < N; ++k) {
      bring_up_pivot(a, k);
      pivot_reciprocal[k] = reciprocal(a(k, k));
      a(k, k) = from_parts<X>(1);
      LOCKSTEP_UNROLL
      for (int i = 0; i < N; ++i) {
        if (i == k) continue;
        a(i, k) = a(i, k) * -pivot_reciprocal[k];
        LOCKSTEP_UNROLL
        for (int j = 0; j < N; ++j) {
          if (j != k) a(i, j) = fma(a(i, k), a(k, j), a(i, j));
        }
      }
    }
  }

  LOCKSTEP_INLINE void divide_by_pivots(Matrix<X, N>& a) {
    LOCKSTEP_UNROLL
    for (int j = 0; j < N; ++j) {
      P sum = 0;
      LOCKSTEP_UNROLL
      for (int i = 0; i < N; ++i) {
        a(i, j) = a(i, j) * pivot_reciprocal[i];
        sum = i == 0 ? magnitude(a(i, j)) : sum + magnitude(a(i, j));
      }
      verdict.inverse_norm.include(sum);
    }
  }

  LOCKSTEP_INLINE void restore_columns(Matrix<X, N>& a) const {
    LOCKSTEP_UNROLL
    for (int k = N - 2; k >= 0; --k) {
      LOCKSTEP_UNROLL
      for (int j = 1; j < N; ++j) {
        if (j <= k) continue;
        const auto was_pivot = pivot_tag[k] == Pivot::tag(j);
        LOCKSTEP_UNROLL
        for (int i = 0; i < N; ++i) swap_if(was_pivot, a(i, k), a(i, j));
      }
    }
  }

  LOCKSTEP_INLINE void unscale(Matrix<X, N>& a) const {
    LOCKSTEP_UNROLL
    for (int i = 0; i < N; ++i) {
      LOCKSTEP_UNROLL
      for (int j = 0; j < N; ++j) a(i, j) = a(i, j) * row_scale[j] * column_scale[i];
    }
  }
};

/// Returns each lane's status, and fills the result with NaN where that is not ok.
template <class X, int R, int C>
LOCKSTEP_INLINE typename Real<X>::Bits settle(const Verdict<Real<X>>& verdict,
                                              Matrix<X, R, C>& result) {
  auto finite = is_finite(result.values[0]);
  LOCKSTEP_UNROLL
  for (int e = 1; e < R * C; ++e) finite = finite & is_finite(result.values[e]);
  const auto status = verdict.status(finite);
  LOCKSTEP_UNROLL
  for (int e = 0; e < R * C; ++e) {
    result.values[e] = select(status == 0, result.values[e], not_a_number<X>());
  }
  return status;
}

/// Returns each lane's status.
template <class X, int N>
LOCKSTEP_INLINE typename Real<X>::Bits invert_unrolled(Matrix<X, N>& a) {
  UnrolledElimination<X, N> elimination;
  elimination.equilibrate(a);
  elimination.eliminate(a);
  elimination.divide_by_pivots(a);
  elimination.restore_columns(a);
  elimination.unscale(a);
  if (LOCKSTEP_LIKELY(all(elimination.verdict.is_surely_ok()))) return 0;
  return settle(elimination.verdict, a);
}

}  // namespace lockstep::detail
