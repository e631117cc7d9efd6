// The factorization for threads that take whole rows.
#pragma once

#include <lockstep/sparse/ilu/row.hpp>

namespace lockstep::detail {

template <class T>
struct FactorByThreads : FactorRows<T> {
  using N = Number<T>;

  /// For each worker: the longest row, and for each column its cell in the present row, or 0.
  N* all_cells;
  Index cells_per_worker;
  int* all_maps;

  LOCKSTEP_INLINE void operator()(Index worker, Index first, Index last) const {
    N* cells = all_cells + worker * cells_per_worker;
    int* map = all_maps + worker * this->input.rows;
    const auto find = [&](Index p) {
      const int original = this->input.entries[p];
      return original < this->input.rows ? map[this->lower.labels.to_new(original)] : -1;
    };
    for (Index position = first; position < last; ++position) {
      const RowPlace place = this->place(position);
      if (this->lower.depth != 0) prefetch_operands(place, smaller(position + 2, last - 1));
      // No source reaches cell 0, so 0 can also stand for none.
      set_map(place, map, ~0);
      const N sum = this->load(OneLane{}, place, cells, find);
      for (int k = 0; k < place.pivot; ++k) eliminate(place, cells, map, k);
      this->store(OneLane{}, place, cells, sum);
      set_map(place, map, 0);
    }
  }

 private:
  /// In level order they lie far apart, and mostly in other cores' caches.
  LOCKSTEP_INLINE void prefetch_operands(RowPlace place, Index later_position) const {
    const Index first =
        this->input.begin(this->lower.labels.to_old(this->lower.row_at(later_position)));
    for (Index p = first; p < smaller(first + 32, this->input.capacity); p += 8) {
      prefetch(this->input_values + p);
      prefetch(this->input.entries + p);
    }
    for (int k = 0; k < place.pivot; ++k) {
      const auto [begin, end] = this->source(place.lower_begin + k);
      prefetch(this->upper_values + begin);
      prefetch(this->upper_values + end - 1);
      prefetch(this->upper_columns + begin);
    }
  }

  LOCKSTEP_INLINE void set_map(RowPlace place, int* map, int mask) const {
    const int* columns = this->lower_columns + place.lower_begin;
    for (int t = 0; t < place.pivot; ++t) map[columns[t]] = t & mask;
    columns = this->upper_columns + place.upper_begin;
    for (int t = place.pivot; t < place.size; ++t) map[*columns++] = t & mask;
  }

  LOCKSTEP_INLINE void eliminate(RowPlace place, N* cells, const int* map, int k) const {
    const auto [begin, end] = this->source(place.lower_begin + k);
    const T* above = this->upper_values;
    const int* columns = this->upper_columns;
    const N multiplier = cells[k] / wait_for(above + begin);
    order_memory();
    cells[k] = multiplier;
    if (dwarfs(end - begin, place.size - k))
      return this->subtract_by_search(OneLane{}, place, cells, k);
    for (Index q = begin + 1; q < end; ++q) {
      const int t = map[columns[q]];
      if (t != 0) this->subtract(cells[t], multiplier, to_number(above[q]));
    }
  }
};

}  // namespace lockstep::detail
