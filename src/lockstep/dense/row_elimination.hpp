// On a CPU: the elimination of one matrix of any size, with packs along its rows. Columns stay
// where they are until the inverse is written.
#pragma once

#include <algorithm>
#include <vector>

#include <lockstep/core/pack_transpose.hpp>
#include <lockstep/dense/conclude.hpp>

namespace lockstep::detail {
inline namespace LOCKSTEP_ISA {

/// Takes the place of a std::vector whose size is known when compiling. It is uninitialized.
template <class U, int Count>
struct FixedVector {
  U values[Count];

  explicit FixedVector(Index /*count*/) {}
  U* data() { return values; }
  U& operator[](Index i) { return values[i]; }
};

/// With a Size, it takes only matrices of that size, and allocates nothing.
template <class T, int Size = 0>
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

  RowElimination(int size, bool symmetric)
      : n_(size),
        packs_(divide_up(size, P::lanes)),
        symmetric_(symmetric),
        numbers_(Index{size + 3} * packs_),
        scales_(4 * packs_ * P::lanes),
        words_(2 * packs_),
        pivots_(size),
        indices_(2 * size) {
    const auto first_tags = from_each_lane<Bits>(Pivot::tag);
    for (int v = 0; v < packs(); ++v) tags()[v] = first_tags - v * P::lanes * tag_unit;
    // The lanes beyond the last column are read but never set.
    const int last = packs() - 1;
    for (const int which : {0, 2}) P(0).store(place_of_pack(scales(which), last));
    pivot_reciprocals()[last] = from_parts<X>(0);
  }

  int n() const { return Size != 0 ? Size : n_; }

  Record<T> record() { return {pivots_.data(), row_scales(), column_scales(), indices_.data()}; }
  Step make_step(int which) { return {0, {}, row(n() + which)}; }

  /// Also finds the rows' scales.
  void load(MatrixRef<const T> a) {
    verdict = {};
    for (int i = 0; i < n(); ++i) {
      const Largest<Pack<R>> largest = across(load_row(a, i));
      row_scales()[i] = symmetric_ ? symmetric_scale_for(get(row(i), i)) : largest.scale();
      verdict.input.include(largest);
    }
  }

  void equilibrate() {
    const Pack<R>* row_scale = row_scales();
    Largest<P> norm;
    Largest<P> largest_row_scale;
    Largest<P> largest_column_scale;
    for (int v = 0; v < packs(); ++v) {
      P sum = 0;
      down_column(
          v, [&](int i, const X& entry) { sum = sum + magnitude(entry * P(row_scale[i][0])); });
      const auto exists = tags()[v] > Pivot::tag(0) - n() * tag_unit;
      const P of_rows = P::load(place_of_pack(row_scales(), v));
      const P scale = select(exists, symmetric_ ? of_rows : scale_for(sum), P(0));
      scale.store(place_of_pack(column_scales(), v));
      down_column(v, [=](int i, X& entry) { entry = entry * P(row_scale[i][0]) * scale; });
      norm.include(sum * scale);
      largest_row_scale.include_exponent(of_rows);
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
    for (int v = 0; v < packs(); ++v) {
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
    for (int v = 0; v < packs(); ++v)
      entries[v] = eliminate(entries[v], step.multipliers[v], in_pivot_column);
  }

  /// Two steps on the rows from `top` on but k and k + 1, with one load and store of each entry.
  void update_other_rows(int top, int k, const Step& first, const Step& second) {
    if constexpr (!is_complex<T>) {
      if (update_in_registers<max_packs_in_registers>(top, k, first, second)) return;
    }
    const X link = broadcast(get(first.multipliers, second.column));
    for (int i = top; i < n(); ++i) {
      if (i != k && i != k + 1) update_twice(row(i), packs(), first, second, link);
    }
  }

  void write_inverse(MatrixRef<T> inverse) {
    Pack<R>* row_scale = scales(2);
    Pack<R>* column_scale = scales(3);
    for (int j = 0; j < n(); ++j) {
      row_scale[j] = row_scales()[steps_of_columns()[j]];
      column_scale[j] = column_scales()[indices_[j]];
    }
    Largest<P> norm;
    for (int v = 0; v < packs(); ++v) {
      P sum = 0;
      const X pivot_reciprocal = pivot_reciprocals()[v];
      const P scale = P::load(place_of_pack(row_scale, v));
      down_column(v, [=, &sum](int i, X& entry) {
        const X value = entry * pivot_reciprocal;
        sum = sum + magnitude(value);
        entry = unscale(value, scale, P(column_scale[i][0]));
      });
      norm.include(sum);
    }
    verdict.inverse_norm = across(norm);

    // Four rows at a time share the lookup of each column's place.
    for (int i = 0; i < n(); i += 4) {
      const X* from[4];
      T* to[4];
      LOCKSTEP_UNROLL
      for (int r = 0; r < 4; ++r) {
        from[r] = row(smaller(i + r, n() - 1));
        to[r] = &inverse(indices_[smaller(i + r, n() - 1)], 0);
      }
      for (int j = 0; j < n(); ++j) {
        const Index place = steps_of_columns()[j] * inverse.column_stride;
        LOCKSTEP_UNROLL
        for (int r = 0; r < 4; ++r) to[r][place] = to_scalar(get(from[r], j));
      }
    }
  }

 private:
  /// Beyond 32 columns the tags turn negative, and only tell columns apart.
  static constexpr Word<R> tag_unit = Word<R>{1} << Pivot::tag_shift;
  static constexpr int max_packs_in_registers =
      smaller(8, divide_up(Size != 0 ? Size : 32, P::lanes));
  static constexpr int fixed_packs = divide_up(Size, P::lanes);
  template <class U, int Count>
  using Storage = std::conditional_t<Size == 0, std::vector<U>, FixedVector<U, Count>>;

  int packs() const { return Size != 0 ? fixed_packs : packs_; }
  X* row(int i) { return numbers_.data() + Index{i} * packs(); }
  X* pivot_reciprocals() { return row(n() + 2); }
  Pack<R>* scales(int which) { return scales_.data() + which * packs() * P::lanes; }
  Pack<R>* row_scales() { return scales(0); }
  Pack<R>* column_scales() { return scales(1); }
  Bits* tags() { return words_.data(); }
  Bits* candidates() { return words_.data() + packs(); }
  int* steps_of_columns() { return indices_.data() + n(); }
  static R* place_of_pack(Pack<R>* scalars, int v) { return &scalars[v * P::lanes].native; }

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
    const int rows = n();
    const Index step = packs();
    X* entry = row(0) + v;
    int i = 0;
    for (; i + 4 <= rows; i += 4, entry += 4 * step) {
      LOCKSTEP_UNROLL
      for (int r = 0; r < 4; ++r) f(i + r, entry[r * step]);
    }
    for (; i < rows; ++i, entry += step) f(i, *entry);
  }

  LOCKSTEP_HOST_INLINE Largest<P> load_row(MatrixRef<const T> a, int i) {
    const int columns = n();
    X* to = row(i);
    to[packs() - 1] = from_parts<X>(0);
    Largest<P> largest;
    if constexpr (!is_complex<T>) {
      if (a.column_stride == 1 && !symmetric_ && columns >= P::lanes) {
        const T* from = &a(i, 0);
        const auto copy = [&](int j) {
          const P entries = P::load(from + j);
          largest.include_exponent(entries);
          entries.store(reinterpret_cast<R*>(to) + j);
        };
        for (int j = 0; j < columns - P::lanes; j += P::lanes) copy(j);
        copy(columns - P::lanes);
        return largest;
      }
    }
    Largest<Pack<R>> scalar;
    const auto copy_as = [&](bool symmetric) LOCKSTEP_INLINE_LAMBDA {
      for (int j = 0; j < columns; ++j) {
        const One entry = input_entry(a, symmetric, i, j);
        scalar.include_exponent(entry);
        set(to, j, entry);
      }
    };
    symmetric_ ? copy_as(true) : copy_as(false);
    return {scalar.bits[0]};
  }

  LOCKSTEP_HOST_INLINE int best_column(const X* entries) {
    const Word<R> tag_mask = n() <= Pivot::max_tagged ? Pivot::tag_mask : 0;
    Bits keys = 0;
    for (int v = 0; v < packs(); ++v) {
      keys =
          max_leading(keys, (Pivot::rank(entries[v]) | (tags()[v] & tag_mask)) & candidates()[v]);
    }
    const Word<R> best = max_leading_lane(keys);
    if (tag_mask != 0) return Pivot::column_of(best);
    // A NaN may not come out the same twice, so the last candidate stands in.
    int column = 0;
    for (int j = 0; j < n(); ++j) {
      if (candidates()[j / P::lanes][j % P::lanes] == 0) continue;
      column = j;
      if (Pivot::rank(get(entries, j))[0] == best) break;
    }
    return column;
  }

  static LOCKSTEP_HOST_INLINE void update_twice(X* entries, int length, const Step& first,
                                                const Step& second, X link) {
    const X in_first = broadcast(get(entries, first.column));
    const X in_second = eliminate(broadcast(get(entries, second.column)), link, in_first);
    for (int v = 0; v < length; ++v) {
      entries[v] = eliminate(eliminate(entries[v], first.multipliers[v], in_first),
                             second.multipliers[v], in_second);
    }
  }

  /// The same with a constant length, which keeps the multipliers in registers.
  template <int Packs>
  LOCKSTEP_HOST_INLINE bool update_in_registers(int top, int k, const Step& first,
                                                const Step& second) {
    if (packs() != Packs) {
      if constexpr (Packs > 1) return update_in_registers<Packs - 1>(top, k, first, second);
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
    for (X *entries = row(k + 2), *end = row(n()); entries != end; entries += Packs)
      update_twice(entries, Packs, steps[0], steps[1], link);
    for (X *entries = row(top), *end = row(k); entries != end; entries += Packs)
      update_twice(entries, Packs, steps[0], steps[1], link);
    return true;
  }

  int n_;
  int packs_;
  bool symmetric_;
  /// The matrix, two rows of multipliers, and the pivots' reciprocals.
  Storage<X, (Size + 3) * fixed_packs> numbers_;
  /// Those of the rows and of the columns, and both again in the order of the inverse's entries.
  Storage<Pack<R>, 4 * fixed_packs * P::lanes> scales_;
  Storage<Bits, 2 * fixed_packs> words_;
  Storage<One, Size> pivots_;
  /// The column of each step, and the step of each column.
  Storage<int, 2 * Size> indices_;
};

}  // namespace LOCKSTEP_ISA
}  // namespace lockstep::detail
