// On a CPU: the elimination of one small real matrix, with its rows in vector registers. What
// concerns the whole matrix is kept in every lane, so that nothing branches. Latency bounds it.
#pragma once

#include <lockstep/core/pack_transpose.hpp>
#include <lockstep/dense/pivot_product.hpp>

namespace lockstep::detail {
inline namespace LOCKSTEP_ISA {

/// For N up to 8, where `permutes_lanes`. A matrix is N * N entries, by rows.
template <Form F, class T, int N>
class RegisterElimination {
  static constexpr int lanes = 32 / sizeof(T);
  static constexpr int packs = divide_up(N, lanes);
  /// Moves within half a register are the fastest. The other half then repeats the first, so that
  /// it never divides by zero.
  static constexpr int period = 2 * N <= lanes ? lanes / 2 : lanes;
  static constexpr bool pivots = F == Form::general;
  using P = Pack<T, lanes>;
  using Bits = typename P::Bits;
  using Pivot = Pivoting<T>;
  using Row = P[packs];

 public:
  LOCKSTEP_HOST_INLINE Verdict<Pack<T>> invert(const T* a, T* inverse) {
    equilibrate(a);
    each<N>([&](int k) LOCKSTEP_INLINE_LAMBDA { step<true>(k); });
    write_inverse(inverse);
    return scalar_verdict();
  }

  LOCKSTEP_HOST_INLINE T determinant(const T* a) {
    equilibrate(a);
    PivotProduct<P> product;
    each<N>([&](int k) LOCKSTEP_INLINE_LAMBDA {
      const P pivot = step<false>(k);
      // Each earlier pivot to the right of this one flips the sign.
      Bits inversions = 0;
      each<N>([&](int j) LOCKSTEP_INLINE_LAMBDA {
        if (j < k) inversions = inversions ^ (pivot_column_[k] - pivot_column_[j]);
      });
      product.include(pivot, inversions < 0, row_scale_[k], broadcast(column_scale_, k));
    });
    return product.value(verdict_)[0];
  }

 private:
  template <int Count, class Function>
  static LOCKSTEP_HOST_INLINE void each(const Function& f) {
    LOCKSTEP_UNROLL
    for (int i = 0; i < Count; ++i) f(i);
  }

  /// The pack of f(j) for the columns j in pack v.
  template <class U, class Function>
  static LOCKSTEP_HOST_INLINE Pack<U, lanes> by_column(int v, const Function& f) {
    return from_each_lane<Pack<U, lanes>>(
        [&](int lane) LOCKSTEP_INLINE_LAMBDA { return f(v * lanes + lane % period); });
  }
  static LOCKSTEP_HOST_INLINE Bits columns(int v) {
    return by_column<Word<T>>(v, [](int j) { return j; });
  }

  static LOCKSTEP_HOST_INLINE P broadcast(const Row& row, Bits column) {
    if constexpr (packs == 1) {
      return permute<period>(row[0], column);
    } else {
      // A copy, since a variable index would keep the row itself out of registers.
      const Row copy = {row[0], row[1]};
      return reinterpret_cast<const T*>(copy)[column[0]];
    }
  }
  static LOCKSTEP_HOST_INLINE P gather(const Row& row, Bits from) {
    const P first = permute<period>(row[0], from);
    return packs == 1 ? first : select(from < lanes, first, permute<period>(row[packs - 1], from));
  }
  static LOCKSTEP_HOST_INLINE Largest<P> across(Largest<P> largest) {
    return {spread_max_leading<period>(largest.bits)};
  }

  LOCKSTEP_HOST_INLINE Verdict<Pack<T>> scalar_verdict() const {
    const auto first = [](Largest<P> largest) { return Largest<Pack<T>>{largest.bits[0]}; };
    return {first(verdict_.input),
            first(across(verdict_.norm)),
            first(across(verdict_.inverse_norm)),
            first(verdict_.row_scales),
            first(across(verdict_.column_scales)),
            {any(verdict_.indefinite)}};
  }

  LOCKSTEP_HOST_INLINE void equilibrate(const T* a) {
    Row sum;
    each<N>([&](int i) LOCKSTEP_INLINE_LAMBDA {
      Largest<P> largest;
      each<packs>([&](int v) LOCKSTEP_INLINE_LAMBDA {
        const auto entry = [&](int j) LOCKSTEP_INLINE_LAMBDA {
          return j >= N ? 0 : pivots || j <= i ? a[i * N + j] : a[j * N + i];
        };
        rows_[i][v] = P::wrap(rounded::opaque(by_column<T>(v, entry).native));
        largest.include_exponent(rows_[i][v]);
      });
      largest = across(largest);
      row_scale_[i] = pivots ? largest.scale() : symmetric_scale_for(broadcast(rows_[i], i));
      verdict_.input.include(largest);
      verdict_.row_scales.include_exponent(row_scale_[i]);
      each<packs>([&](int v) LOCKSTEP_INLINE_LAMBDA {
        rows_[i][v] = rows_[i][v] * row_scale_[i];
        sum[v] = i == 0 ? abs(rows_[i][v]) : sum[v] + abs(rows_[i][v]);
      });
    });
    each<packs>([&](int v) LOCKSTEP_INLINE_LAMBDA {
      const auto exists = columns(v) < N;
      column_scale_[v] =
          pivots ? select(exists, scale_for(sum[v]), P(0)) : side_by_side(row_scale_, v);
      verdict_.column_scales.include_exponent(column_scale_[v]);
      verdict_.norm.include(sum[v] * column_scale_[v]);
      each<N>([&](int i) LOCKSTEP_INLINE_LAMBDA { rows_[i][v] = rows_[i][v] * column_scale_[v]; });
      candidates_[v] = select(exists, Bits(-1), Bits(0));
    });
  }

  /// Pack v of the row that has values[j] in column j.
  template <class U>
  static LOCKSTEP_HOST_INLINE U side_by_side(const U (&values)[N], int v) {
    U result = 0;
    each<N>([&](int j) LOCKSTEP_INLINE_LAMBDA {
      if (j / lanes == v) result = select(columns(v) == j, values[j], result);
    });
    return result;
  }

  LOCKSTEP_HOST_INLINE Bits best_column(int k) const {
    Bits best;
    each<packs>([&](int v) LOCKSTEP_INLINE_LAMBDA {
      const Bits tags = by_column<Word<T>>(v, Pivot::tag);
      const Bits keys = (Pivot::rank(rows_[k][v]) | tags) & candidates_[v];
      best = v == 0 ? keys : max_leading(best, keys);
    });
    best = spread_max_leading<period>(best);
    return ((best ^ Pivot::tag_mask) & Pivot::tag_mask) >> Pivot::tag_shift;
  }

  /// Returns the pivot. The rows above it matter only for the inverse.
  template <bool WithRowsAbove>
  LOCKSTEP_HOST_INLINE P step(int k) {
    const Bits column = pivot_column_[k] = pivots ? best_column(k) : k;
    const P pivot = broadcast(rows_[k], column);
    if constexpr (pivots) {
      // All candidates are inverted during the search. A zero gives NaN, and so raises no flag.
      Row reciprocals;
      each<packs>([&](int v) LOCKSTEP_INLINE_LAMBDA {
        reciprocals[v] = reciprocal(select(rows_[k][v] == 0, quiet_nan<P>(), rows_[k][v]));
      });
      pivot_reciprocal_[k] = broadcast(reciprocals, column);
    } else {
      verdict_.require_positive(pivot);
      pivot_reciprocal_[k] = reciprocal(pivot);
    }
    Row multipliers;
    each<packs>([&](int v) LOCKSTEP_INLINE_LAMBDA {
      const auto is_pivot = columns(v) == column;
      // In this order the negation need not wait for the division.
      const P value = multiplier(pivot_reciprocal_[k], rows_[k][v]);
      multipliers[v] = select(is_pivot, P(0), value);
      rows_[k][v] = select(is_pivot, P(1), value);
      candidates_[v] = select(is_pivot, Bits(0), candidates_[v]);
    });
    // The next pivot's row goes first, so that its search overlaps the others.
    each<N - 1>([&](int count) LOCKSTEP_INLINE_LAMBDA {
      const int i = (k + 1 + count) % N;
      if (i < k && !WithRowsAbove) return;
      const P in_pivot_column = broadcast(rows_[i], column);
      each<packs>([&](int v) LOCKSTEP_INLINE_LAMBDA {
        rows_[i][v] = eliminate(rows_[i][v], multipliers[v], in_pivot_column);
      });
    });
    return pivot;
  }

  LOCKSTEP_HOST_INLINE void write_inverse(T* inverse) {
    // Only this copy is written at variable places, so the caller's matrix can stay in registers.
    Row ordered[N];
    each<packs>([&](int v) LOCKSTEP_INLINE_LAMBDA {
      const Bits order = side_by_side(pivot_column_, v);
      const P pivot_reciprocals = side_by_side(pivot_reciprocal_, v);
      const P row_scales = side_by_side(row_scale_, v);
      P sum;
      each<N>([&](int i) LOCKSTEP_INLINE_LAMBDA {
        const P value = (pivots ? gather(rows_[i], order) : rows_[i][v]) * pivot_reciprocals;
        sum = i == 0 ? abs(value) : sum + abs(value);
        ordered[pivot_column_[i][0]][v] =
            unscale(value, row_scales, broadcast(column_scale_, pivot_column_[i]));
      });
      verdict_.inverse_norm.include(sum);
    });
    each<N>([&](int i) LOCKSTEP_INLINE_LAMBDA {
      memcpy(inverse + i * N, ordered[i], N * sizeof(T));
      each<N>([&](int j) LOCKSTEP_INLINE_LAMBDA {
        if (!pivots && j < i) inverse[j * N + i] = inverse[i * N + j];
      });
    });
  }

  Row rows_[N];
  Row column_scale_;
  Bits candidates_[packs];
  P row_scale_[N];
  Bits pivot_column_[N];
  P pivot_reciprocal_[N];
  Verdict<P> verdict_;
};

}  // namespace LOCKSTEP_ISA
}  // namespace lockstep::detail
