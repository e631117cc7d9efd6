// Whether a coloring is valid.
#pragma once

#include <optional>
#include <string>

#include <lockstep/core/slab.hpp>
#include <lockstep/sparse/coloring/conflicts.hpp>
#include <lockstep/sparse/sort.hpp>

namespace lockstep {

/// Two vertices, columns or rows that must differ but have the same color. The first is the lower.
struct Conflict {
  std::int64_t first;
  std::int64_t second;
};

namespace detail {

/// For colors that the caller may have made or changed. Blocks.
template <class Exec>
LOCKSTEP_LAUNCHER void require_colors_in_range(const Exec& exec, const char* function,
                                               const int* colors, Index size, int count) {
  const Index stray = lowest_of(
      exec, "lockstep::color::check_range", size,
      KOKKOS_LAMBDA(Index i) { return colors[i] < 0 || colors[i] >= count ? i : no_index; });
  if (stray == no_index) return;
  reject(function, "color " + std::to_string(stray) + " of the coloring is " +
                       std::to_string(read_on_host(exec, colors + stray)) + ", but its count is " +
                       std::to_string(count));
}

/// Pairs are ordered like these numbers.
LOCKSTEP_INLINE Index pair_number(Index a, Index b) { return smaller(a, b) << 32 | larger(a, b); }

/// The lowest pair's number, or `no_index`. It sorts each net by color, so a dense one is no
/// burden.
template <class Exec, class Ordinal, class Offset>
LOCKSTEP_LAUNCHER Index lowest_conflict(const Exec& exec, const Conflicts<Ordinal, Offset>& graph,
                                        const int* colors) {
  const auto nets = graph.members;
  const Index vertices = graph.vertices;
  if (nets.rows == 0) return no_index;
  const bool sorts = graph.kind != ColoringKind::distance1;
  const bool has_centres = is_of_vertices(graph.kind);
  Index* lowest = nullptr;
  Index* keys = nullptr;
  Index* spare = nullptr;
  std::size_t* offsets = nullptr;
  const auto storage = borrow_slab(exec, "lockstep::find_conflict::keys",
                                   {{lowest, 1},
                                    {keys, sorts ? nets.capacity : 0},
                                    {spare, sorts && !is_host<Exec> ? nets.capacity : 0},
                                    {offsets, sorts ? nets.rows + 1 : 0}});
  fill(exec, "lockstep::find_conflict::clear", lowest, 1, no_index);
  for_each_entry(
      exec, "lockstep::find_conflict::gather", nets, KOKKOS_LAMBDA(Index net, Index p) {
        const auto vertex = static_cast<Index>(nets.entries[p]);
        if (sorts) keys[p] = vertex < vertices ? Index{colors[vertex]} << 32 | vertex : -1;
        if (has_centres && vertex < vertices && vertex != net && colors[vertex] == colors[net])
          lower_to(lowest, pair_number(net, vertex));
      });
  if (sorts) {
    for_each_index(
        exec, "lockstep::find_conflict::offsets", nets.rows + 1,
        KOKKOS_LAMBDA(Index net) { offsets[net] = nets.begin(net); });
    sort_rows(exec, segments(nets.rows, nets.capacity, offsets), keys, spare);
    for_each_entry(
        exec, "lockstep::find_conflict::compare", nets, KOKKOS_LAMBDA(Index net, Index p) {
          if (p == nets.begin(net) || keys[p - 1] == keys[p] || keys[p - 1] >> 32 != keys[p] >> 32)
            return;
          lower_to(lowest, pair_number(keys[p - 1] & 0xffffffff, keys[p] & 0xffffffff));
        });
  }
  return read_on_host(exec, lowest);
}

/// The pattern is valid. Blocks.
template <class Exec, class Ordinal, class Offset>
std::optional<Conflict> search_for_conflict(const Exec& exec, Pattern<Ordinal, Offset> a,
                                            ColoringKind kind, const int* colors) {
  // An edge shows from either end, and the nets of columns are A's rows as they are.
  const bool as_stored = kind == ColoringKind::distance1 || kind == ColoringKind::columns;
  const auto search = [&](const auto& graph) { return lowest_conflict(exec, graph, colors); };
  const Index pair = as_stored
                         ? search(Conflicts<Ordinal, Offset>{kind, colored_count(a, kind), a, {}})
                         : with_conflicts(exec, a, kind, false, search);
  if (pair == no_index) return std::nullopt;
  return Conflict{pair >> 32, pair & 0xffffffff};
}

}  // namespace detail
}  // namespace lockstep
