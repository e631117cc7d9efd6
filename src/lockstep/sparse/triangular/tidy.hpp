// From any valid rows to the two strict triangles, sorted and without repeats.
#pragma once

#include <lockstep/sparse/sort.hpp>
#include <lockstep/sparse/triangular/input.hpp>

namespace lockstep::detail {

/// The rows of a triangle without its diagonal. They need not touch one another.
struct Strict {
  Index rows;
  const std::size_t* begins;
  const std::size_t* ends;
  const int* columns;

  LOCKSTEP_INLINE Index begin(Index row) const { return static_cast<Index>(begins[row]); }
  LOCKSTEP_INLINE Index end(Index row) const { return static_cast<Index>(ends[row]); }
  LOCKSTEP_INLINE Index size(Index row) const { return end(row) - begin(row); }
};

struct Triangles {
  Scratch storage[2];
  Strict lower{};
  Strict upper{};
  Index lower_entries = 0;
  Index upper_entries = 0;
};

/// A symmetric permutation. Both are null if there is none.
struct Relabelling {
  const int* new_of_old = nullptr;
  const int* old_of_new = nullptr;

  LOCKSTEP_INLINE Index to_new(Index i) const { return new_of_old != nullptr ? new_of_old[i] : i; }
  LOCKSTEP_INLINE Index to_old(Index i) const { return old_of_new != nullptr ? old_of_new[i] : i; }
};

struct OwnedRows {
  Scratch storage;
  Rows rows;
};

enum class Disorder : std::uint8_t { unsorted, duplicates, none };

/// The worst kind that the rows show. `word` is scratch.
template <class Exec>
LOCKSTEP_LAUNCHER Disorder find_disorder(const Exec& exec, Rows a, int* word) {
  fill(exec, "lockstep::tidy::clear", word, 1, static_cast<int>(Disorder::none));
  for_each_entry(
      exec, "lockstep::tidy::inspect", a, KOKKOS_LAMBDA(Index row, Index p) {
        if (p == a.begin(row) || a.entries[p - 1] < a.entries[p] || a.entries[p] == a.rows) return;
        const bool repeats = a.entries[p - 1] == a.entries[p];
        lower_to(word, static_cast<int>(repeats ? Disorder::duplicates : Disorder::unsorted));
      });
  return static_cast<Disorder>(read_on_host(exec, word));
}

template <class Exec>
LOCKSTEP_LAUNCHER OwnedRows sorted_copy(const Exec& exec, Rows a, Relabelling labels) {
  std::size_t* row_map = nullptr;
  int* entries = nullptr;
  int* spare = nullptr;
  const auto storage = borrow_slab(
      exec, "lockstep::tidy::sorted",
      {{row_map, a.rows + 1}, {entries, a.capacity}, {spare, is_host<Exec> ? 0 : a.capacity}});
  for_each_index(
      exec, "lockstep::tidy::count", a.rows + 1, KOKKOS_LAMBDA(Index row) {
        row_map[row] = row < a.rows ? a.end(labels.to_old(row)) - a.begin(labels.to_old(row)) : 0;
      });
  counts_to_offsets(exec, "lockstep::tidy::scan", row_map, a.rows + 1);
  const Rows sorted{a.rows, a.columns, a.capacity, row_map, entries};
  for_each_entry(
      exec, "lockstep::tidy::copy", sorted, KOKKOS_LAMBDA(Index row, Index p) {
        const int column = a.entries[a.begin(labels.to_old(row)) + p - sorted.begin(row)];
        entries[p] = column < a.rows ? static_cast<int>(labels.to_new(column)) : column;
      });
  sort_rows(exec, sorted, entries, spare);
  return {storage, sorted};
}

/// The rows are sorted. Blocks.
template <class Exec>
LOCKSTEP_LAUNCHER OwnedRows without_duplicates(const Exec& exec, Rows a) {
  const auto places =
      allocate_filled<Exec, Index>(exec, "lockstep::tidy::places", a.capacity + 1, 0);
  Index* place = places.data();
  for_each_entry(
      exec, "lockstep::tidy::mark", a, KOKKOS_LAMBDA(Index row, Index p) {
        place[p] = p == a.begin(row) || a.entries[p - 1] != a.entries[p] ? 1 : 0;
      });
  counts_to_offsets(exec, "lockstep::tidy::scan", place, a.capacity + 1);
  const Index kept = read_on_host(exec, place + a.capacity);
  std::size_t* row_map = nullptr;
  int* entries = nullptr;
  const auto storage =
      borrow_slab(exec, "lockstep::tidy::unique", {{row_map, a.rows + 1}, {entries, kept}});
  for_each_index(
      exec, "lockstep::tidy::compact", larger(a.rows + 1, a.capacity), KOKKOS_LAMBDA(Index i) {
        if (i <= a.rows) row_map[i] = place[a.begin(i)];
        if (i < a.capacity && place[i] != place[i + 1]) entries[place[i]] = a.entries[i];
      });
  exec.fence();
  return {storage, {a.rows, a.columns, kept, row_map, entries}};
}

struct WeightedSizes {
  Strict lower;
  Strict upper;
  Index lower_weight;
  Index upper_weight;

  LOCKSTEP_INLINE Index operator()(Index row) const {
    return lower_weight * lower.size(row) + upper_weight * upper.size(row);
  }
};

template <class Exec>
void count_entries(const Exec& exec, Triangles& both, Index capacity) {
  const Strict lower = both.lower;
  const Strict upper = both.upper;
  const auto sum = [&](Index lower_weight, Index upper_weight) {
    return sum_of(exec, "lockstep::tidy::count_entries", lower.rows,
                  WeightedSizes{lower, upper, lower_weight, upper_weight});
  };
  // Where both counts fit one word, the host waits only once.
  constexpr Index half = Index{1} << 31;
  const Index packed = capacity < half ? sum(half, 1) : 0;
  both.lower_entries = capacity < half ? packed / half : sum(1, 0);
  both.upper_entries = capacity < half ? packed % half : sum(0, 1);
}

/// The result may point into `a`. Blocks.
template <class Exec>
LOCKSTEP_LAUNCHER Triangles split_into_triangles(const Exec& exec, Rows a, Relabelling labels,
                                                 bool& has_duplicates) {
  std::size_t* lower_ends = nullptr;
  std::size_t* upper_begins = nullptr;
  std::size_t* upper_ends = nullptr;
  int* word = nullptr;
  const auto storage =
      borrow_slab(exec, "lockstep::tidy::ranges",
                  {{lower_ends, a.rows}, {upper_begins, a.rows}, {upper_ends, a.rows}, {word, 1}});

  OwnedRows tidy{{}, a};
  Disorder disorder =
      labels.new_of_old != nullptr ? Disorder::unsorted : find_disorder(exec, a, word);
  if (disorder == Disorder::unsorted) {
    tidy = sorted_copy(exec, a, labels);
    disorder = find_disorder(exec, tidy.rows, word);
  }
  has_duplicates = disorder == Disorder::duplicates;
  if (has_duplicates) tidy = without_duplicates(exec, tidy.rows);

  const Rows rows = tidy.rows;
  for_each_index(
      exec, "lockstep::tidy::split", a.rows, KOKKOS_LAMBDA(Index row) {
        Index end = rows.end(row);
        if (end > rows.begin(row) && rows.entries[end - 1] == rows.rows)
          end = first_not_below(rows.entries, rows.begin(row), end, rows.rows);
        const Index middle = first_not_below(rows.entries, rows.begin(row), end, row);
        lower_ends[row] = middle;
        upper_begins[row] = middle < end && rows.entries[middle] == row ? middle + 1 : middle;
        upper_ends[row] = end;
      });
  const Strict lower{a.rows, rows.row_map, lower_ends, rows.entries};
  const Strict upper{a.rows, upper_begins, upper_ends, rows.entries};
  Triangles both{{storage, tidy.storage}, lower, upper, 0, 0};
  count_entries(exec, both, rows.capacity);
  return both;
}

}  // namespace lockstep::detail
