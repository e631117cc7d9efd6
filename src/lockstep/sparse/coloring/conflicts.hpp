// Which vertices must differ, for each kind of coloring.
#pragma once

#include <lockstep/sparse/buckets.hpp>
#include <lockstep/sparse/coloring/options.hpp>

namespace lockstep::detail {

/// Calls visit(column) for a row's columns below `limit`.
template <class Rows, class Visit>
LOCKSTEP_HOST_INLINE void for_each_below(const Rows& a, Index row, Index limit,
                                         const Visit& visit) {
  const auto* next = a.entries + a.begin(row);
  const auto* end = a.entries + a.end(row);
  if (LOCKSTEP_LIKELY(a.columns <= limit)) {
    for (; end - next >= 4; next += 4) {
      LOCKSTEP_UNROLL
      for (int k = 0; k < 4; ++k) visit(static_cast<Index>(next[k]));
    }
    for (; next != end; ++next) visit(static_cast<Index>(*next));
  }
  for (; next != end; ++next) {
    if (static_cast<Index>(*next) < limit) visit(static_cast<Index>(*next));
  }
}

/// At distance 1, a vertex conflicts with those in its row of `members`. Otherwise it conflicts
/// with the members of each of its nets. At distance 2 a net is a vertex together with its
/// neighbours. Lists may repeat an index, and those from `vertices` or the number of nets up are
/// ghosts.
template <class Ordinal, class Offset>
struct Conflicts {
  ColoringKind kind;
  Index vertices;
  Pattern<Ordinal, Offset> members;
  Pattern<Ordinal, Offset> nets_of;

  /// The rows of `members` that hold all of a vertex's conflicts: its own if it has one, from
  /// first_list, and then one for each net. `list` is -1 for a ghost.
  LOCKSTEP_INLINE Index first_list(Index vertex) const {
    if (kind == ColoringKind::distance1) return -1;
    return nets_of.begin(vertex) - (kind == ColoringKind::distance2 ? 1 : 0);
  }
  LOCKSTEP_INLINE Index end_list(Index vertex) const {
    return kind == ColoringKind::distance1 ? 0 : nets_of.end(vertex);
  }
  LOCKSTEP_INLINE Index list(Index vertex, Index i) const {
    if (kind == ColoringKind::distance1 || i < nets_of.begin(vertex)) return vertex;
    const auto net = static_cast<Index>(nets_of.entries[i]);
    return net < members.rows ? net : -1;
  }

  template <class Visit>
  LOCKSTEP_HOST_INLINE void for_each_net(Index vertex, const Visit& visit) const {
    if (kind == ColoringKind::distance2) visit(vertex);
    for_each_listed_net(vertex, visit);
  }

  template <class Visit>
  LOCKSTEP_HOST_INLINE void for_each_listed_net(Index vertex, const Visit& visit) const {
    for_each_below(nets_of, vertex, members.rows, visit);
  }

  template <class Visit>
  LOCKSTEP_HOST_INLINE void for_each_in_row(Index row, const Visit& visit) const {
    for_each_below(members, row, vertices, visit);
  }

  template <class Visit>
  void for_each_member(Index net, const Visit& visit) const {
    if (kind == ColoringKind::distance2) visit(net);
    for_each_in_row(net, visit);
  }
};

/// The rows that hold each column, in no defined order.
template <class Exec, class Ordinal, class Offset>
LOCKSTEP_LAUNCHER OwnedPattern<Exec, Ordinal, Offset> transposed(const Exec& exec,
                                                                 Pattern<Ordinal, Offset> a) {
  OwnedPattern<Exec, Ordinal, Offset> result{
      a.rows, allocate<Offset>(exec, "lockstep::transpose::row_map", a.columns + 1),
      allocate<Ordinal>(exec, "lockstep::transpose::entries", a.capacity)};
  Ordinal* entries = result.entries.data();
  bucket_entries(
      exec, a, a.columns, result.row_map.data(),
      KOKKOS_LAMBDA(Index /*row*/, Index p) { return a.entries[p]; },
      KOKKOS_LAMBDA(Index at, Index row, Index /*p*/) { entries[at] = static_cast<Ordinal>(row); });
  return result;
}

/// In an unsorted row the search may miss the mirror image, which then is added once more.
template <class Ordinal, class Offset>
LOCKSTEP_INLINE bool lacks_mirror(const Pattern<Ordinal, Offset>& a, Index row, Index p) {
  const auto column = static_cast<Index>(a.entries[p]);
  if (column >= a.rows || column == row) return false;
  Index q = a.begin(column);
  Index count = a.end(column) - q;
  if (count == 0) return true;
  for (; count > 1; count -= count / 2)
    q += static_cast<Index>(a.entries[q + count / 2]) <= row ? count / 2 : 0;
  return static_cast<Index>(a.entries[q]) != row;
}

/// A with the entries that its square part lacks to be symmetric, or nothing if it lacks none.
/// Blocks.
template <class Exec, class Ordinal, class Offset>
LOCKSTEP_LAUNCHER OwnedPattern<Exec, Ordinal, std::size_t> symmetrized(const Exec& exec,
                                                                       Pattern<Ordinal, Offset> a) {
  const auto offsets =
      allocate_filled<Exec, std::size_t>(exec, "lockstep::symmetrize::row_map", a.rows + 1, 0);
  const auto cursors = cursors_for(exec, a, offsets.data() + 1);
  for_each_entry(
      exec, "lockstep::symmetrize::count", a, KOKKOS_LAMBDA(Index row, Index p) {
        if (lacks_mirror(a, row, p)) cursors.next(a.entries[p]);
      });
  const Index missing = sum_of(
      exec, "lockstep::symmetrize::sum", a.rows,
      KOKKOS_LAMBDA(Index row) { return cursors.data[row]; });
  if (missing == 0) return {};

  OwnedPattern<Exec, Ordinal, std::size_t> result{
      a.columns, offsets,
      allocate<Ordinal>(exec, "lockstep::symmetrize::entries", a.capacity + missing)};
  Ordinal* entries = result.entries.data();
  counts_to_offsets(exec, "lockstep::symmetrize::scan", cursors.data, a.rows);
  // A row's own entries come first, and its cursor starts behind them.
  for_each_entry(
      exec, "lockstep::symmetrize::copy", a, KOKKOS_LAMBDA(Index row, Index p) {
        entries[cursors.data[row] + p - a.begin(0)] = a.entries[p];
      });
  for_each_index(
      exec, "lockstep::symmetrize::advance", a.rows,
      KOKKOS_LAMBDA(Index row) { cursors.data[row] += a.end(row) - a.begin(0); });
  for_each_entry(
      exec, "lockstep::symmetrize::place", a, KOKKOS_LAMBDA(Index row, Index p) {
        if (lacks_mirror(a, row, p))
          entries[cursors.next(a.entries[p])] = static_cast<Ordinal>(row);
      });
  return result;
}

inline bool is_of_vertices(ColoringKind kind) {
  return kind == ColoringKind::distance1 || kind == ColoringKind::distance2;
}

template <class Ordinal, class Offset>
Index colored_count(const Pattern<Ordinal, Offset>& a, ColoringKind kind) {
  return kind == ColoringKind::columns ? a.columns : a.rows;
}

/// Calls use(conflicts), which must block, and returns its result. The pattern is valid.
template <class Exec, class Ordinal, class Offset, class Use>
auto with_conflicts(const Exec& exec, Pattern<Ordinal, Offset> a, ColoringKind kind, bool symmetric,
                    const Use& use) {
  using Same = Conflicts<Ordinal, Offset>;
  if (is_of_vertices(kind)) {
    if (!symmetric) {
      const auto full = symmetrized(exec, a);
      if (full.entries.size() != 0)
        return use(Conflicts<Ordinal, std::size_t>{kind, a.rows, full.view(), full.view()});
    }
    return use(Same{kind, a.rows, a, a});
  }
  // The promise says nothing about the rows that hold a ghost column.
  if (symmetric && a.rows == a.columns) return use(Same{kind, a.rows, a, a});
  const auto other = transposed(exec, a);
  return kind == ColoringKind::columns ? use(Same{kind, a.columns, a, other.view()})
                                       : use(Same{kind, a.rows, other.view(), a});
}

}  // namespace lockstep::detail
