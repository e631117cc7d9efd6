// Greedy coloring at distance 1 on host threads. A vertex waits for its earlier neighbours, and
// takes the lowest color that none has: the sequential result, whatever the timing.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <lockstep/core/tickets.hpp>
#include <lockstep/sparse/coloring/conflicts.hpp>
#include <lockstep/sparse/coloring/visits.hpp>

namespace lockstep::detail {

/// Calls visit(vertex) for the vertices at a range of positions.
template <class Visit>
void for_each_visit(const Visits& visits, Index first, Index last, const Visit& visit) {
  constexpr Index block = Visits::block_size;
  for (Index position = first; position < last;) {
    const Index run =
        visits.listed() != nullptr ? 1 : smaller(block - position % block, last - position);
    const Index begin = visits.vertex_at(position);
    for (Index vertex = begin, end = smaller(begin + run, visits.vertices()); vertex < end;
         ++vertex)
      visit(vertex);
    position += run;
  }
}

/// Without `Waits`, for one thread, an uncolored vertex's word only has to be negative.
template <class Ordinal, class Offset, bool Waits>
struct ColorByNeighbours {
  Conflicts<Ordinal, Offset> graph;
  Visits visits;
  int* colors;

  /// Returns the highest color that it gave.
  int color(Index first, Index last) const {
    // Its own copy, which no store can alias.
    const ColorByNeighbours self = *this;
    std::vector<bool> many;
    int highest = -1;
    for_each_visit(visits, first, last, [&](Index vertex) LOCKSTEP_INLINE_LAMBDA {
      // The top bit stands for all higher colors, and for none.
      std::uint64_t taken = 0;
      self.for_each_word(vertex, [&](int word) {
        taken |= std::uint64_t{1} << smaller(static_cast<unsigned>(word), 63U);
      });
      int lowest = trailing_zeros(~taken | std::uint64_t{1} << 63);
      if (LOCKSTEP_UNLIKELY(lowest == 63)) lowest = lowest_of_many(vertex, many);
      store_relaxed(self.colors + vertex, lowest);
      highest = larger(highest, lowest);
    });
    return highest;
  }

 private:
  template <class Visit>
  LOCKSTEP_HOST_INLINE void for_each_word(Index vertex, const Visit& visit) const {
    const int own = colors[vertex];
    const auto look_at = [&](Index other) LOCKSTEP_INLINE_LAMBDA {
      if constexpr (Waits) {
        int word = load_relaxed(colors + other);
        for (unsigned tries = 1; LOCKSTEP_UNLIKELY(comes_before(word, own)); ++tries) {
          back_off(tries);
          word = load_relaxed(colors + other);
        }
        visit(word);
      } else {
        visit(colors[other]);
      }
    };
    graph.for_each_in_row(vertex, look_at);
  }

  int lowest_of_many(Index vertex, std::vector<bool>& taken) const {
    std::size_t count = 0;
    for_each_word(vertex, [&](int word) { count += word >= 0 ? 1 : 0; });
    taken.assign(count + 1, false);
    for_each_word(vertex, [&](int word) {
      if (static_cast<unsigned>(word) < count) taken[word] = true;
    });
    return static_cast<int>(std::find(taken.begin(), taken.end(), false) - taken.begin());
  }
};

/// Returns the number of colors.
template <class Exec, class Ordinal, class Offset>
int color_neighbours_on_threads(const Exec& exec, const Conflicts<Ordinal, Offset>& graph,
                                Visits visits, Index workers, int* colors) {
  for_each_index(exec, "lockstep::color::clear", graph.vertices, MarkUncolored{visits, colors});
  const ColorByNeighbours<Ordinal, Offset, true> greedy{graph, visits, colors};
  // Whole blocks, of a few thousand entries together.
  const Index blocks =
      divide_up<Index>(16 * graph.vertices, graph.members.capacity + graph.vertices);
  Index counter = 0;
  int negated_count = 0;
  run_by_ticket(exec, "lockstep::color::greedy", visits.positions(),
                {workers, blocks * Visits::block_size, &counter},
                [greedy, all = &negated_count](Index /*worker*/, Index first, Index last) {
                  lower_to(all, -1 - greedy.color(first, last));
                });
  exec.fence();
  return -negated_count;
}

}  // namespace lockstep::detail
