// The arithmetic of factoring one row, for a single thread or a group of lanes. The row is held in
// cells while earlier rows of U are subtracted from it, in ascending order.
#pragma once

#include <lockstep/core/lane_group.hpp>
#include <lockstep/sparse/triangular/system.hpp>

namespace lockstep::detail {

/// Where a row of the factors is stored. With a size of 0 it stands for none.
struct RowPlace {
  Index row;
  Index lower_begin;
  Index upper_begin;
  /// The pivot's cell, and so the number of entries in L.
  int pivot;
  int size;
};

/// Whether to search the longer of two lists for the entries of the shorter. A dense row then does
/// not cost its length for each row that meets it.
LOCKSTEP_INLINE bool dwarfs(Index longer, Index shorter) { return longer > 8 * shorter + 32; }

struct FactorLayout {
  Sweep lower;
  Sweep upper;
  const int* lower_columns;
  const int* upper_columns;

  LOCKSTEP_INLINE int column(RowPlace place, int t) const {
    return t < place.pivot ? lower_columns[place.lower_begin + t]
                           : upper_columns[place.upper_begin + t - place.pivot];
  }

  /// The row of U that an entry of L subtracts, which starts with its pivot.
  LOCKSTEP_INLINE Span source(Index lower_entry) const {
    const Index position = upper.position_of(lower_columns[lower_entry]);
    return {upper.begin(position), upper.end(position)};
  }

  LOCKSTEP_INLINE RowPlace place(Index position) const {
    const Index row = lower.row_at(position);
    const Index in_upper = upper.position_of(row);
    const auto pivot = static_cast<int>(lower.end(position) - lower.begin(position));
    return {row, lower.begin(position), upper.begin(in_upper), pivot,
            pivot + static_cast<int>(upper.end(in_upper) - upper.begin(in_upper))};
  }
};

template <class T>
struct FactorRows : FactorLayout {
  using N = Number<T>;
  using R = Real<T>;

  Rows input;
  bool has_duplicates;
  const T* input_values;
  T* lower_values;
  T* upper_values;
  /// The sum of each row of U, or null without relaxation.
  T* row_sums;
  R shift;
  R relative_shift;
  R relaxation;
  R min_pivot;
  Outcome* outcome;

  /// find(p) is the cell of A's entry p, or negative for a ghost. Member 0 gets the row's sum, if
  /// relaxation needs it.
  template <class Group, class Find>
  LOCKSTEP_INLINE N load(Group group, RowPlace place, N* cells, const Find& find) const {
    const Index row = lower.labels.to_old(place.row);
    // Duplicates are added in their order.
    const int stride = has_duplicates ? 1 : group.lanes;
    const Index end = place.size > 0 && group.member < stride ? input.end(row) : 0;
    Index p = input.begin(row) + group.member;
    for (int t = group.member; t < place.size; t += group.lanes) cells[t] = N{};
    group.barrier();
    for (; p < end; p += stride) {
      const N value = to_number(input_values[p]);
      const int t = find(p);
      if (t >= 0) cells[t] = cells[t] + value;
    }
    group.barrier();
    N sum{};
    if (group.member == 0 && place.size > 0) {
      N& pivot = cells[place.pivot];
      if (is_set(relative_shift)) pivot = pivot + pivot * Pack<R>(relative_shift);
      if (is_set(shift)) pivot = pivot + from_parts<N>(shift);
      if (row_sums != nullptr) sum = sum_of_cells(cells, 0, place.size);
    }
    group.barrier();
    return sum;
  }

  static LOCKSTEP_INLINE void subtract(N& cell, N multiplier, N above) {
    cell = fma(-multiplier, above, cell);
  }

  /// Subtracts cell k's source, by searching it for each later cell.
  template <class Group>
  LOCKSTEP_INLINE void subtract_by_search(Group group, RowPlace place, N* cells, int k) const {
    auto [q, end] = source(place.lower_begin + k);
    const N multiplier = cells[k];
    for (int t = k + 1 + group.member; t < place.size && q < end; t += group.lanes) {
      const int wanted = column(place, t);
      // Dense rows tend to have the same columns, one after another.
      const Index guess = smaller<Index>(q + group.lanes, end - 1);
      q = upper_columns[guess] == wanted ? guess : first_not_below(upper_columns, q, end, wanted);
      if (q < end && upper_columns[q] == wanted)
        subtract(cells[t], multiplier, wait_for(upper_values + q));
    }
  }

  /// Publishes the row, with its pivot last. It leaves the cells spoilt.
  template <class Group>
  LOCKSTEP_INLINE void store(Group group, RowPlace place, N* cells, N input_sum) const {
    T* upper_row = upper_values + place.upper_begin;
    bool is_sound = true;
    for (int t = place.pivot + 1 + group.member; t < place.size; t += group.lanes) {
      publish(upper_row + t - place.pivot, cells[t]);
      is_sound &= all(is_finite(cells[t]));
    }
    if (row_sums != nullptr) is_sound &= store_lower(group, place, cells);
    if (group.member == 0 && place.size > 0) {
      const N pivot = finish_pivot(place, cells, input_sum);
      // A single lane waits only for a source's pivot.
      if constexpr (std::is_same_v<Group, OneLane>) order_memory();
      publish(upper_row, pivot);
      if (!is_usable_pivot(pivot)) lower_to(&outcome->fault, place.row);
    }
    if (row_sums == nullptr) is_sound &= store_lower(group, place, cells);
    if (!is_sound) lower_to(&outcome->fault, input.rows + place.row);
  }

 private:
  static LOCKSTEP_INLINE bool is_set(R option) { return !all(is_zero(Pack<R>(option))); }

  static LOCKSTEP_INLINE N sum_of_cells(const N* cells, int begin, int end) {
    N sum{};
    for (int t = begin; t < end; ++t) sum = sum + cells[t];
    return sum;
  }

  /// For relaxation, it turns the cells of L into their shares of the row sum of L U.
  template <class Group>
  LOCKSTEP_INLINE bool store_lower(Group group, RowPlace place, N* cells) const {
    bool is_sound = true;
    for (int t = group.member; t < place.pivot; t += group.lanes) {
      const N value = cells[t];
      lower_values[place.lower_begin + t] = to_scalar(value);
      is_sound &= all(is_finite(value));
      if (row_sums != nullptr)
        cells[t] = value * wait_for(row_sums + lower_columns[place.lower_begin + t]);
    }
    group.barrier();
    return is_sound;
  }

  LOCKSTEP_INLINE N finish_pivot(RowPlace place, N* cells, N input_sum) const {
    N pivot = cells[place.pivot];
    // The row sums of L U and A differ by the dropped fill, which so need not be visited.
    if (row_sums != nullptr)
      pivot = pivot - (sum_of_cells(cells, 0, place.size) - input_sum) * Pack<R>(relaxation);
    if (is_set(min_pivot) && all(is_within(magnitude(pivot), min_pivot))) {
      pivot = from_parts<N>(flip_sign(Pack<R>(min_pivot), sign_bit(real_part(pivot))));
      fetch_add<Index>(&outcome->replaced_pivots, 1);
    }
    if (row_sums != nullptr) {
      cells[place.pivot] = pivot;
      publish(row_sums + place.row, sum_of_cells(cells, place.pivot, place.size));
    }
    return pivot;
  }
};

}  // namespace lockstep::detail
