// Greedy coloring on the host in which each net remembers the colors of its members, as the bits of
// a word. The work is then in proportion to the entries, and not to the squares of the nets' sizes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <lockstep/sparse/coloring/by_neighbours.hpp>
#include <lockstep/sparse/coloring/high_colors.hpp>

namespace lockstep::detail {

/// Gives the 64 colors from `first_color` on to the uncolored vertices that can have one. Which do
/// does not depend on the higher colors. Returns whether any is left.
template <class Ordinal, class Offset>
bool color_one_word(Conflicts<Ordinal, Offset> graph, Visits visits, Span positions,
                    int first_color, ColorBits* words, int* colors) {
  bool any_left = false;
  // Apart for each kind, since at distance 2 a vertex's own net is usually in its list too, and the
  // second change to that word would wait for the first.
  const auto color_all = [&](auto has_own_net) {
    for_each_visit(visits, positions.begin, positions.end,
                   [&](Index vertex) LOCKSTEP_INLINE_LAMBDA {
                     if (colors[vertex] >= 0) return;
                     const ColorBits own = has_own_net ? words[vertex] : 0;
                     ColorBits taken = own;
                     graph.for_each_listed_net(vertex, [&](Index net) { taken |= words[net]; });
                     const ColorBits lowest = ~taken & (taken + 1);
                     any_left |= lowest == 0;
                     if (lowest == 0) return;
                     graph.for_each_listed_net(vertex, [&](Index net) { words[net] |= lowest; });
                     if (has_own_net) words[vertex] = own | lowest;
                     colors[vertex] = first_color + trailing_zeros(lowest);
                   });
  };
  graph.kind == ColoringKind::distance2 ? color_all(std::true_type{})
                                        : color_all(std::false_type{});
  return any_left;
}

/// pass(first_color) clears the words, colors one word everywhere and returns whether any is left.
template <class Ordinal, class Offset, class Pass>
void color_word_by_word(const Conflicts<Ordinal, Offset>& graph, Visits visits, int* colors,
                        const Pass& pass) {
  for (int word = 0; word < first_high_word; ++word) {
    if (!pass(64 * word)) return;
  }
  HighColors high(graph, colors);
  for_each_visit(visits, 0, visits.positions(), [&](Index vertex) {
    if (colors[vertex] < 0) colors[vertex] = high.take(vertex);
  });
}

inline int count_colors(const int* colors, Index first, Index last) {
  int highest = -1;
  for (Index i = first; i < last; ++i) highest = larger(highest, colors[i]);
  return highest + 1;
}

/// All in host memory. Returns the number of colors.
template <class Ordinal, class Offset>
int color_in_sequence(const Conflicts<Ordinal, Offset>& graph, const Visits& visits, int* colors) {
  std::fill_n(colors, graph.vertices, -1);
  if (graph.kind == ColoringKind::distance1)
    return 1 + ColorByNeighbours<Ordinal, Offset, false>{graph, visits, colors}.color(
                   0, visits.positions());
  std::vector<ColorBits> words;
  color_word_by_word(graph, visits, colors, [&](int first_color) {
    words.assign(graph.members.rows, 0);
    return color_one_word(graph, visits, {0, visits.positions()}, first_color, words.data(),
                          colors);
  });
  return count_colors(colors, 0, graph.vertices);
}

/// From the lowest to beyond the highest net of each block of positions. The order is not listed.
template <class Exec, class Ordinal, class Offset>
std::vector<Span> nets_of_blocks(const Exec& exec, const Conflicts<Ordinal, Offset>& graph,
                                 Visits visits) {
  std::vector<Span> spans(divide_up(visits.positions(), Index{Visits::block_size}), Span{0, 0});
  for_each_chunk(
      exec, "lockstep::color::spans", graph.vertices, 1024, [&](Index first, Index last) {
        first = divide_up(first, Index{Visits::block_size}) * Visits::block_size;
        for (; first < last; first += Visits::block_size) {
          const Index end = smaller(first + Visits::block_size, graph.vertices);
          // At distance 2 each vertex is a net too.
          const bool own = graph.kind == ColoringKind::distance2;
          auto lowest = static_cast<Ordinal>(own ? first : graph.members.rows);
          auto highest = static_cast<Ordinal>(own ? end - 1 : 0);
          for (Index p = graph.nets_of.begin(first), stop = graph.nets_of.begin(end); p < stop;
               ++p) {
            lowest = smaller(lowest, graph.nets_of.entries[p]);
            highest = larger(highest, graph.nets_of.entries[p]);
          }
          const auto begin = static_cast<Index>(lowest);
          spans[visits.vertex_at(first) / Visits::block_size] = {
              begin, larger(begin, smaller(static_cast<Index>(highest) + 1, graph.members.rows))};
        }
      });
  exec.fence();
  return spans;
}

/// Blocks run at once if their nets lie in ranges that do not overlap. Returns the number of
/// colors, or 0 if too few do.
template <class Exec, class Ordinal, class Offset>
int color_nets_on_threads(const Exec& exec, const Conflicts<Ordinal, Offset>& graph, Visits visits,
                          Index workers, int* colors) {
  const std::vector<Span> spans = nets_of_blocks(exec, graph, visits);
  const auto blocks = static_cast<Index>(spans.size());
  Index width = 0;
  for (const Span span : spans) width += span.end - span.begin;
  workers =
      smaller(workers, graph.members.rows / (1 + width * Visits::block_size / graph.vertices));
  if (workers < 2) return 0;

  const auto words = allocate<ColorBits>(exec, "lockstep::color::words", graph.members.rows);
  fill(exec, "lockstep::color::clear", colors, graph.vertices, -1);
  color_word_by_word(graph, visits, colors, [&](int first_color) {
    fill(exec, "lockstep::color::clear", words.data(), graph.members.rows, ColorBits{0});
    std::vector<int> finished(blocks);
    constexpr Index per_cache_line = 8;
    std::vector<Index> oldest_unfinished(workers * per_cache_line);
    Index counter = 0;
    int any_left = 0;
    const auto color_block = [&](Index worker, Index first, Index last) {
      const Index block = first / Visits::block_size;
      Index& oldest = oldest_unfinished[worker * per_cache_line];
      while (oldest < block && load_relaxed(&finished[oldest]) != 0) ++oldest;
      for (Index other = oldest; other < block; ++other) {
        if (spans[other].end <= spans[block].begin || spans[block].end <= spans[other].begin)
          continue;
        for (unsigned tries = 1; load_relaxed(&finished[other]) == 0; ++tries) back_off(tries);
      }
      order_memory();
      if (color_one_word(graph, visits, {first, last}, first_color, words.data(), colors))
        store_relaxed(&any_left, 1);
      order_memory();
      store_relaxed(&finished[block], 1);
    };
    run_by_ticket(exec, "lockstep::color::greedy", visits.positions(),
                  {workers, Visits::block_size, &counter}, color_block);
    exec.fence();
    return any_left != 0;
  });
  int negated_count = 0;
  for_each_chunk(exec, "lockstep::color::count", graph.vertices, 65536,
                 [&](Index first, Index last) {
                   lower_to(&negated_count, -count_colors(colors, first, last));
                 });
  exec.fence();
  return -negated_count;
}

}  // namespace lockstep::detail
