// On a CPU: the elimination of one matrix of any size, with packs along its rows. Columns stay
// where they are until the inverse is written.
#pragma once

#include <algorithm>
#include <vector>

#include <lockstep/dense/conclude.hpp>

namespace lockstep::detail {

template <class T>
class RowElimination {
  using R = Real<T>;
  using P = HostPack<R>;
  using Bits = typename P::Bits;
  using X = Number<T, P::lanes>;
  using One = Number<T>;
  using Pivot = Pivoting<R>;

 public:
  /// A step's pivot column, and the multipliers of it for the other columns.
  struct Step {
    int column;
    One pivot_reciprocal;
    X* multipliers;
  };

  ScalarVerdict<T> verdict;

  RowElimination(int n, bool symmetric)
      : n_(n),
        packs_(divide_up(n, P::lanes)),
        symmetric_(symmetric),
        numbers_(Index{n + 3} * packs_),
        reals_(2 * packs_),
        words_(2 * packs_),
        pivots_(n),
        indices_(2 * n) {
    for (int j = 0; j < packs_ * P::lanes; ++j)
      tags()[j / P::lanes].set(j % P::lanes, Pivot::tag(0) - j * tag_unit);
  }

  Record<T> record() {
    return {pivots_.data(), scalars(row_scales()), scalars(column_scales()), indices_.data()};
  }
  Step make_step(int which) { return {0, {}, row(n_ + which)}; }

  /// Also finds the rows' scales.
  void load(MatrixRef<const T> a) {
    verdict = {};
    for (int i = 0; i < n_; ++i) {
      const Largest<Pack<R>> largest = across(load_row(a, i));
      scalars(row_scales())[i] = symmetric_ ? symmetric_scale_for(get(row(i), i)) : largest.scale();
      verdict.input.include(largest);
    }
  }

  void equilibrate() {
    const Pack<R>* row_scale = scalars(row_scales());
    Largest<P> norm;
    Largest<P> largest_row_scale;
    Largest<P> largest_column_scale;
    for (int v = 0; v < packs_; ++v) {
      P sum = 0;
      down_column(
          v, [&](int i, const X& entry) { sum = sum + magnitude(entry * P(row_scale[i][0])); });
      const auto exists = tags()[v] > Pivot::tag(0) - n_ * tag_unit;
      const P scale = column_scales()[v] =
          select(exists, symmetric_ ? row_scales()[v] : scale_for(sum), P(0));
      down_column(v, [=](int i, X& entry) { entry = entry * P(row_scale[i][0]) * scale; });
      norm.include(sum * scale);
      largest_row_scale.include_exponent(row_scales()[v]);
      largest_column_scale.include_exponent(scale);
      candidates()[v] = select(exists, Bits(-1), Bits(0));
    }
    verdict.norm = across(norm);
    verdict.row_scales = across(largest_row_scale);
    verdict.column_scales = across(largest_column_scale);
  }

  LOCKSTEP_HOST_INLINE void choose_pivot(int k, Step& step) {
    step.column = indices_[k] = symmetric_ ? k : best_column(row(k));
    steps_of_columns()[step.column] = k;
    pivots_[k] = get(row(k), step.column);
    step.pivot_reciprocal = reciprocal(pivots_[k]);
    set(pivot_reciprocals(), step.column, step.pivot_reciprocal);
  }

  LOCKSTEP_HOST_INLINE void make_multipliers(int k, const Step step) {
    const X pivot_reciprocal = broadcast(step.pivot_reciprocal);
    const Bits tag = Pivot::tag(0) - step.column * tag_unit;
    X* pivot_row = row(k);
    for (int v = 0; v < packs_; ++v) {
      const auto is_pivot = tags()[v] == tag;
      const X value = multiplier(pivot_row[v], pivot_reciprocal);
      step.multipliers[v] = select(is_pivot, from_parts<X>(0), value);
      pivot_row[v] = select(is_pivot, from_parts<X>(1), value);
      candidates()[v] = select(is_pivot, Bits(0), candidates()[v]);
    }
  }

  LOCKSTEP_HOST_INLINE void update_row(int i, const Step step) {
    X* entries = row(i);
    const X in_pivot_column = broadcast(get(entries, step.column));
    for (int v = 0; v < packs_; ++v)
      entries[v] = eliminate(entries[v], step.multipliers[v], in_pivot_column);
  }

  /// Two steps on all rows but k and k + 1, with one load and store of each entry.
  void update_other_rows(int k, const Step& first, const Step& second) {
    if constexpr (!is_complex<T>) {
      if (update_in_registers<max_packs_in_registers>(k, first, second)) return;
    }
    const X link = broadcast(get(first.multipliers, second.column));
    for (int i = 0; i < n_; ++i) {
      if (i != k && i != k + 1) update_twice(row(i), packs_, first, second, link);
    }
  }

  void write_inverse(MatrixRef<T> inverse) {
    // The multipliers' rows are free now, and take the scales in the order of the entries.
    P* row_scale = reinterpret_cast<P*>(row(n_));
    Pack<R>* column_scale = scalars(reinterpret_cast<P*>(row(n_ + 1)));
    for (int j = 0; j < n_; ++j) {
      scalars(row_scale)[j] = scalars(row_scales())[steps_of_columns()[j]];
      column_scale[j] = scalars(column_scales())[indices_[j]];
    }
    Largest<P> norm;
    for (int v = 0; v < packs_; ++v) {
      P sum = 0;
      down_column(v, [=, &sum, pivot_reciprocal = pivot_reciprocals()[v], scale = row_scale[v]](
                         int i, X& entry) {
        const X value = entry * pivot_reciprocal;
        sum = sum + magnitude(value);
        entry = unscale(value, scale, P(column_scale[i][0]));
      });
      norm.include(sum);
    }
    verdict.inverse_norm = across(norm);

    // Four rows at a time share the lookup of each column's place.
    for (int i = 0; i < n_; i += 4) {
      const X* from[4];
      T* to[4];
      LOCKSTEP_UNROLL
      for (int r = 0; r < 4; ++r) {
        from[r] = row(smaller(i + r, n_ - 1));
        to[r] = &inverse(indices_[smaller(i + r, n_ - 1)], 0);
      }
      for (int j = 0; j < n_; ++j) {
        const Index place = steps_of_columns()[j] * inverse.column_stride;
        LOCKSTEP_UNROLL
        for (int r = 0; r < 4; ++r) to[r][place] = to_scalar(get(from[r], j));
      }
    }
  }

 private:
  /// Beyond 32 columns the tags turn negative, and only tell columns apart.
  static constexpr Word<R> tag_unit = Word<R>{1} << Pivot::tag_shift;
  static constexpr int max_packs_in_registers = smaller(8, divide_up(32, P::lanes));

  X* row(int i) { return numbers_.data() + Index{i} * packs_; }
  X* pivot_reciprocals() { return row(n_ + 2); }
  P* row_scales() { return reals_.data(); }
  P* column_scales() { return reals_.data() + packs_; }
  Bits* tags() { return words_.data(); }
  Bits* candidates() { return words_.data() + packs_; }
  int* steps_of_columns() { return indices_.data() + n_; }
  static Pack<R>* scalars(P* packs) { return reinterpret_cast<Pack<R>*>(packs); }

  static Index offset_of(int j) { return is_complex<T> ? j + j / P::lanes * P::lanes : j; }
  static LOCKSTEP_HOST_INLINE One get(const X* entries, int j) {
    const R* part = reinterpret_cast<const R*>(entries) + offset_of(j);
    return from_parts<One>(part[0], is_complex<T> ? part[P::lanes] : 0);
  }
  static LOCKSTEP_HOST_INLINE void set(X* entries, int j, One value) {
    R* part = reinterpret_cast<R*>(entries) + offset_of(j);
    part[0] = real_part(value)[0];
    if constexpr (is_complex<T>) part[P::lanes] = value.im[0];
  }
  static LOCKSTEP_HOST_INLINE X broadcast(One value) {
    if constexpr (is_complex<T>) {
      return {value.re[0], value.im[0]};
    } else {
      return value[0];
    }
  }
  static LOCKSTEP_HOST_INLINE Largest<Pack<R>> across(Largest<P> lanes) {
    return {max_leading_lane(lanes.bits)};
  }

  template <class F>
  LOCKSTEP_HOST_INLINE void down_column(int v, const F& f) {
    const int n = n_;
    const Index step = packs_;
    X* entry = row(0) + v;
    int i = 0;
    for (; i + 4 <= n; i += 4, entry += 4 * step) {
      LOCKSTEP_UNROLL
      for (int r = 0; r < 4; ++r) f(i + r, entry[r * step]);
    }
    for (; i < n; ++i, entry += step) f(i, *entry);
  }

  LOCKSTEP_HOST_INLINE Largest<P> load_row(MatrixRef<const T> a, int i) {
    const int n = n_;
    X* to = row(i);
    to[packs_ - 1] = from_parts<X>(0);
    Largest<P> largest;
    if constexpr (!is_complex<T>) {
      if (a.column_stride == 1 && !symmetric_ && n >= P::lanes) {
        const T* from = &a(i, 0);
        const auto copy = [&](int j) {
          const P entries = P::load(from + j);
          largest.include_exponent(entries);
          entries.store(reinterpret_cast<R*>(to) + j);
        };
        for (int j = 0; j < n - P::lanes; j += P::lanes) copy(j);
        copy(n - P::lanes);
        return largest;
      }
    }
    Largest<Pack<R>> scalar;
    const auto copy_as = [&](bool symmetric) LOCKSTEP_INLINE_LAMBDA {
      for (int j = 0; j < n; ++j) {
        const One entry = input_entry(a, symmetric, i, j);
        scalar.include_exponent(entry);
        set(to, j, entry);
      }
    };
    symmetric_ ? copy_as(true) : copy_as(false);
    return {scalar.bits[0]};
  }

  LOCKSTEP_HOST_INLINE int best_column(const X* entries) {
    const Word<R> tag_mask = n_ <= Pivot::max_tagged ? Pivot::tag_mask : 0;
    Bits keys = 0;
    for (int v = 0; v < packs_; ++v) {
      keys =
          max_leading(keys, (Pivot::rank(entries[v]) | (tags()[v] & tag_mask)) & candidates()[v]);
    }
    const Word<R> best = max_leading_lane(keys);
    if (tag_mask != 0) return Pivot::column_of(best);
    // A NaN may not come out the same twice, so the last candidate stands in.
    int column = 0;
    for (int j = 0; j < n_; ++j) {
      if (candidates()[j / P::lanes][j % P::lanes] == 0) continue;
      column = j;
      if (Pivot::rank(get(entries, j))[0] == best) break;
    }
    return column;
  }

  static LOCKSTEP_HOST_INLINE void update_twice(X* entries, int packs, const Step& first,
                                                const Step& second, X link) {
    const X in_first = broadcast(get(entries, first.column));
    const X in_second = eliminate(broadcast(get(entries, second.column)), link, in_first);
    for (int v = 0; v < packs; ++v) {
      entries[v] = eliminate(eliminate(entries[v], first.multipliers[v], in_first),
                             second.multipliers[v], in_second);
    }
  }

  /// The same with a constant length, which keeps the multipliers in registers.
  template <int Packs>
  LOCKSTEP_HOST_INLINE bool update_in_registers(int k, const Step& first, const Step& second) {
    if (packs_ != Packs) {
      if constexpr (Packs > 1) return update_in_registers<Packs - 1>(k, first, second);
      return false;
    }
    X multipliers[2][Packs];
    LOCKSTEP_UNROLL
    for (int v = 0; v < Packs; ++v) {
      multipliers[0][v] = first.multipliers[v];
      multipliers[1][v] = second.multipliers[v];
    }
    const Step steps[2] = {{first.column, {}, multipliers[0]}, {second.column, {}, multipliers[1]}};
    const X link = broadcast(get(first.multipliers, second.column));
    for (X *entries = row(k + 2), *end = row(n_); entries != end; entries += Packs)
      update_twice(entries, Packs, steps[0], steps[1], link);
    for (X *entries = row(0), *end = row(k); entries != end; entries += Packs)
      update_twice(entries, Packs, steps[0], steps[1], link);
    return true;
  }

  int n_;
  int packs_;
  bool symmetric_;
  /// The matrix, two rows of multipliers, and the pivots' reciprocals.
  std::vector<X> numbers_;
  std::vector<P> reals_;
  std::vector<Bits> words_;
  std::vector<One> pivots_;
  /// The column of each step, and the step of each column.
  std::vector<int> indices_;
};

}  // namespace lockstep::detail
