// Eigenvalues and vectors of one small symmetric matrix in each lane, by Jacobi's method. Rotations
// keep the vectors orthonormal however close the values are. A lane that has no need of a rotation
// gets the identity, so its result does not depend on its neighbours.
#pragma once

#include <lockstep/dense/small.hpp>

namespace lockstep::detail {

constexpr int max_eigh_size = 8;

template <class P, int N>
class Jacobi {
  using T = typename P::value_type;
  using Condition = typename P::Condition;

 public:
  /// Reads the lower triangle of `a`, and returns each lane's status.
  LOCKSTEP_INLINE typename P::Bits run(const Matrix<P, N>& a, Matrix<P, N, 1>& values,
                                       Matrix<P, N>& vectors) {
    Largest<P> largest;
    for_lower_triangle([&](int i, int j)
                           LOCKSTEP_INLINE_LAMBDA { largest.include_exponent(a(i, j)); });
    Condition finite = is_finite(largest.value());
    for_lower_triangle([&](int i, int j) LOCKSTEP_INLINE_LAMBDA {
      at(i, j) = select(finite, a(i, j) * largest.scale(), P(0));
      vectors_(i, j) = vectors_(j, i) = i == j ? 1 : 0;
    });

    // Convergence is quadratic, and takes about 7 sweeps at most sizes.
    LOCKSTEP_NO_UNROLL
    for (int sweep = 0; sweep < 40; ++sweep) {
      bool rotated = false;
      repeat<N, seats - 1>([&](int round)
                               LOCKSTEP_INLINE_LAMBDA { rotated = play(round) || rotated; });
      if (!rotated) break;
    }

    const P unscale = reciprocal(largest.scale());
    repeat<N>([&](int k) LOCKSTEP_INLINE_LAMBDA {
      values(k, 0) = scale_without_negative_zero(at(k, k), unscale);
    });
    sort(values);
    repeat<N>([&](int k) LOCKSTEP_INLINE_LAMBDA { orient(k, vectors); });
    finite = finite & is_finite(values);
    if (LOCKSTEP_UNLIKELY(!all(finite))) {
      blank_unless(finite, values);
      blank_unless(finite, vectors);
    }
    return select(finite, Verdict<P>::code(Status::ok), Verdict<P>::code(Status::not_finite));
  }

 private:
  /// A round-robin tournament pairs each index with each other once in a sweep. With odd N, one
  /// sits out each round.
  static constexpr int seats = N + N % 2;
  static constexpr int first_table = N % 2;

  struct Pair {
    int p;
    int q;
  };

  static LOCKSTEP_INLINE constexpr Pair pair_at(int round, int table) {
    constexpr int circle = seats - 1;
    const int p = round + table;
    const int q = round + circle - table;
    return {p < circle ? p : p - circle, table == 0 ? circle : q < circle ? q : q - circle};
  }

  template <class F>
  static LOCKSTEP_INLINE void for_lower_triangle(const F& f) {
    repeat<N>([&](int i) LOCKSTEP_INLINE_LAMBDA {
      LOCKSTEP_UNROLL
      for (int j = 0; j < N; ++j) {
        if (j <= i) f(i, j);
      }
    });
  }

  LOCKSTEP_INLINE P& at(int i, int j) { return lower_(larger(i, j), smaller(i, j)); }

  /// Beside its own diagonal entries, so that small eigenvalues of a graded matrix keep their
  /// digits.
  LOCKSTEP_INLINE Condition matters(Pair pair) {
    constexpr T floor = sizeof(T) == 8 ? 0x1p-900 : 0x1p-110;
    constexpr T tolerance = Format<T>::epsilon * Format<T>::epsilon / 4;
    const P off = at(pair.p, pair.q);
    return (off * off).bits() >
           fma(abs(at(pair.p, pair.p) * at(pair.q, pair.q)), tolerance, floor).bits();
  }

  /// The pairs of a round are disjoint, so their angles can be found side by side.
  LOCKSTEP_INLINE bool play(int round) {
    Condition active[seats / 2];
    Condition any_active{};
    LOCKSTEP_UNROLL
    for (int table = first_table; table < seats / 2; ++table) {
      active[table] = matters(pair_at(round, table));
      any_active = any_active | active[table];
    }
    if (!any(any_active)) return false;

    P cosine[seats / 2];
    P sine[seats / 2];
    LOCKSTEP_UNROLL
    for (int table = first_table; table < seats / 2; ++table) {
      const P tangent = annihilate(pair_at(round, table), active[table]);
      cosine[table] = reciprocal(sqrt(fma(tangent, tangent, 1)));
      sine[table] = tangent * cosine[table];
    }
    repeat<N, N / 2>([&](int i) LOCKSTEP_INLINE_LAMBDA {
      rotate_others(pair_at(round, first_table + i), cosine[first_table + i],
                    sine[first_table + i]);
    });
    return true;
  }

  /// Diagonalizes the pair's own 2x2 block, and returns the tangent of the angle.
  LOCKSTEP_INLINE P annihilate(Pair pair, Condition active) {
    const P off = at(pair.p, pair.q);
    const P half_gap = scale_without_negative_zero(at(pair.q, pair.q) - at(pair.p, pair.p), P(0.5));
    const P root = sqrt(fma(half_gap, half_gap, off * off));
    const P tangent =
        select(active, flip_sign(off, sign_bit(half_gap)) / (abs(half_gap) + root), P(0));
    at(pair.p, pair.p) = fma(-tangent, off, at(pair.p, pair.p));
    at(pair.q, pair.q) = fma(tangent, off, at(pair.q, pair.q));
    at(pair.p, pair.q) = select(active, P(0), off);
    return tangent;
  }

  LOCKSTEP_INLINE void rotate_others(Pair pair, P cosine, P sine) {
    const auto rotate = [=](P& x, P& y) LOCKSTEP_INLINE_LAMBDA {
      const P old_x = x;
      x = fma(cosine, x, -(sine * y));
      y = fma(cosine, y, sine * old_x);
    };
    LOCKSTEP_UNROLL
    for (int i = 0; i < N; ++i) {
      if (i != pair.p && i != pair.q) rotate(at(i, pair.p), at(i, pair.q));
      rotate(vectors_(i, pair.p), vectors_(i, pair.q));
    }
  }

  LOCKSTEP_INLINE void sort(Matrix<P, N, 1>& values) {
    repeat<N>([&](int pass) LOCKSTEP_INLINE_LAMBDA {
      repeat<N, N / 2>([&](int pair) LOCKSTEP_INLINE_LAMBDA {
        const int k = 2 * pair + pass % 2;
        if (k + 1 >= N) return;
        const Condition descending = order_key(values(k + 1, 0)) < order_key(values(k, 0));
        swap_if(descending, values(k, 0), values(k + 1, 0));
        LOCKSTEP_UNROLL
        for (int i = 0; i < N; ++i) swap_if(descending, vectors_(i, k), vectors_(i, k + 1));
      });
    });
  }

  /// Makes the first component of the largest magnitude positive.
  LOCKSTEP_INLINE void orient(int k, Matrix<P, N>& vectors) const {
    P leader = vectors_(0, k);
    LOCKSTEP_UNROLL
    for (int i = 1; i < N; ++i) {
      leader =
          select(magnitude_bits(vectors_(i, k)) > magnitude_bits(leader), vectors_(i, k), leader);
    }
    const P sign = flip_sign(P(1), sign_bit(leader));
    LOCKSTEP_UNROLL
    for (int i = 0; i < N; ++i) vectors(i, k) = scale_without_negative_zero(vectors_(i, k), sign);
  }

  Matrix<P, N> lower_;
  Matrix<P, N> vectors_;
};

}  // namespace lockstep::detail
