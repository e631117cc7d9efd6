// The elimination in place by a Kokkos team, in plain Kokkos, for any size. Each thread updates
// whole columns.
#pragma once

#include <Kokkos_Core.hpp>

#include <lockstep/dense/conclude.hpp>

namespace lockstep::detail {

/// With a private Record, every thread keeps its own copy, so the team needs no scratch memory.
template <class Member, bool PrivateRecord>
struct KokkosTeam {
  static constexpr int rows_at_once = 1;
  const Member& member;

  template <class F>
  LOCKSTEP_INLINE void each(int count, const F& f) const {
    Kokkos::parallel_for(Kokkos::TeamVectorRange(member, count), f);
    member.team_barrier();
  }

  template <class F>
  LOCKSTEP_INLINE void once(const F& f) const {
    each(1, [&](int /*only*/) { f(); });
  }

  /// Calls f(i), which writes to the Record.
  template <class F>
  LOCKSTEP_INLINE void record_each(int count, const F& f) const {
    if constexpr (PrivateRecord) {
      for (int i = 0; i < count; ++i) f(i);
      member.team_barrier();
    } else {
      each(count, f);
    }
  }
};

template <class Team, class T>
struct TeamElimination {
  using X = Number<T>;
  using P = Pack<Real<T>>;
  using Pivot = Pivoting<Real<T>>;

  const Team& team;
  int n;
  bool symmetric;
  MatrixRef<T> a;
  Record<T> record;
  /// Arrays of n, kept like the Record's.
  P* measures;
  int* swapped_with;

  LOCKSTEP_INLINE ScalarVerdict<T> run() const {
    ScalarVerdict<T> verdict;
    equilibrate(verdict);
    for (int k = 0; k < n; ++k) step(k);
    finish(verdict);
    return verdict;
  }

 private:
  LOCKSTEP_INLINE X at(int i, int j) const { return to_number(a(i, j)); }

  LOCKSTEP_INLINE Largest<P> largest_of(const P* values) const {
    Largest<P> largest;
    for (int i = 0; i < n; ++i) largest.include(values[i]);
    team.member.team_barrier();
    return largest;
  }

  LOCKSTEP_INLINE void equilibrate(ScalarVerdict<T>& verdict) const {
    team.record_each(n, [&](int i) {
      Largest<P> largest;
      for (int j = 0; j < n; ++j) largest.include_exponent(at(i, j));
      measures[i] = largest.value();
      record.row_scales[i] = symmetric ? symmetric_scale_for(at(i, i)) : largest.scale();
      record.pivot_columns[i] = i;
    });
    verdict.input = largest_of(measures);
    team.record_each(n, [&](int j) {
      P sum = 0;
      for (int i = 0; i < n; ++i) sum = sum + magnitude(at(i, j) * record.row_scales[i]);
      record.column_scales[j] = symmetric ? record.row_scales[j] : scale_for(sum);
      measures[j] = sum * record.column_scales[j];
    });
    verdict.norm = largest_of(measures);
    verdict.row_scales = largest_of(record.row_scales);
    verdict.column_scales = largest_of(record.column_scales);
    team.each(n, [&](int j) {
      for (int i = 0; i < n; ++i)
        a(i, j) = to_scalar(at(i, j) * record.row_scales[i] * record.column_scales[j]);
    });
  }

  LOCKSTEP_INLINE int best_position(int k) const {
    int best = k;
    int best_column = record.pivot_columns[k];
    auto best_rank = Pivot::rank(at(k, k))[0];
    for (int j = k + 1; j < n; ++j) {
      const auto rank = Pivot::rank(at(k, j))[0];
      const int column = record.pivot_columns[j];
      const bool wins = rank > best_rank || (rank == best_rank && column < best_column);
      best = wins ? j : best;
      best_rank = wins ? rank : best_rank;
      best_column = wins ? column : best_column;
    }
    return best;
  }

  template <class U>
  static LOCKSTEP_INLINE void exchange(U& x, U& y) {
    const U old = x;
    x = y;
    y = old;
  }

  /// A load would wait for the store before it, so all go first.
  template <int Rows>
  LOCKSTEP_INLINE void eliminate_rows(T* column, const T* pivot_column, X factor) const {
    X results[Rows];
    LOCKSTEP_UNROLL
    for (int r = 0; r < Rows; ++r)
      results[r] = eliminate(to_number(column[r * a.row_stride]), factor,
                             to_number(pivot_column[r * a.row_stride]));
    LOCKSTEP_UNROLL
    for (int r = 0; r < Rows; ++r) column[r * a.row_stride] = to_scalar(results[r]);
  }

  LOCKSTEP_INLINE void step(int k) const {
    team.record_each(1, [&](int /*only*/) {
      const int position = swapped_with[k] = symmetric ? k : best_position(k);
      record.pivots[k] = at(k, position);
      exchange(record.pivot_columns[k], record.pivot_columns[position]);
    });
    team.each(n, [&](int i) {
      exchange(a(i, k), a(i, swapped_with[k]));
      if (i == k) a(k, k) = T(1);
    });
    team.each(n, [&](int j) {
      if (j == k) return;
      const X factor = multiplier(at(k, j), reciprocal(record.pivots[k]));
      int i = 0;
      for (; i + 4 <= n; i += 4) eliminate_rows<4>(&a(i, j), &a(i, k), factor);
      for (; i < n; ++i) eliminate_rows<1>(&a(i, j), &a(i, k), factor);
      a(k, j) = to_scalar(factor);
    });
  }

  LOCKSTEP_INLINE void finish(ScalarVerdict<T>& verdict) const {
    team.record_each(n, [&](int j) {
      const X pivot_reciprocal = reciprocal(record.pivots[j]);
      P sum = 0;
      for (int i = 0; i < n; ++i) sum = sum + magnitude(at(i, j) * pivot_reciprocal);
      measures[j] = sum;
    });
    verdict.inverse_norm = largest_of(measures);
    team.each(n, [&](int j) {
      const X pivot_reciprocal = reciprocal(record.pivots[j]);
      for (int k = n - 1; k >= 0; --k) exchange(a(k, j), a(swapped_with[k], j));
      for (int i = 0; i < n; ++i) {
        a(i, j) = to_scalar(
            unscale(at(i, j) * pivot_reciprocal, record.row_scales[j], record.column_scales[i]));
      }
    });
  }
};

}  // namespace lockstep::detail
