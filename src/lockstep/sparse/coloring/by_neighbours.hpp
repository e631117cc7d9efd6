// Greedy coloring at distance 1 on host threads. A vertex waits for its earlier neighbours, and
// takes the lowest color that none has: the sequential result, whatever the timing. Its thread goes
// on meanwhile, since in a graph without locality each range of vertices needs some of every other.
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
    std::vector<Waiting> waiting;
    int highest = -1;
    for_each_visit(visits, first, last, [&](Index vertex) LOCKSTEP_INLINE_LAMBDA {
      const Index awaited = self.try_to_color(vertex, highest);
      if (LOCKSTEP_UNLIKELY(awaited >= 0)) waiting.push_back({vertex, awaited});
    });
    return waiting.empty() ? highest : larger(highest, color_when_ready(waiting));
  }

 private:
  struct Waiting {
    Index vertex;
    Index awaited;
  };

  LOCKSTEP_HOST_INLINE int word_of(Index vertex) const {
    return Waits ? load_relaxed(colors + vertex) : colors[vertex];
  }

  /// Returns -1, or else an earlier neighbour that is still uncolored.
  LOCKSTEP_HOST_INLINE Index try_to_color(Index vertex, int& highest) const {
    const int own = colors[vertex];
    // The top bit stands for all higher colors, and for none.
    std::uint64_t taken = 0;
    Index awaited = -1;
    graph.for_each_in_row(vertex, [&](Index other) LOCKSTEP_INLINE_LAMBDA {
      const int word = word_of(other);
      if (Waits && comes_before(word, own)) awaited = other;
      taken |= std::uint64_t{1} << smaller(static_cast<unsigned>(word), 63U);
    });
    if (Waits && LOCKSTEP_UNLIKELY(awaited >= 0)) return awaited;
    int lowest = trailing_zeros(~taken | std::uint64_t{1} << 63);
    if (LOCKSTEP_UNLIKELY(lowest == 63)) lowest = lowest_of_many(*this, vertex);
    store_relaxed(colors + vertex, lowest);
    highest = larger(highest, lowest);
    return -1;
  }

  /// The earliest uncolored vertex of all is always ready, so this ends.
  int color_when_ready(std::vector<Waiting>& waiting) const {
    int highest = -1;
    for (unsigned tries = 0; !waiting.empty();) {
      std::size_t kept = 0;
      for (Waiting next : waiting) {
        if (word_of(next.awaited) >= 0) {
          next.awaited = try_to_color(next.vertex, highest);
        } else {
          back_off(++tries);
        }
        if (next.awaited >= 0) waiting[kept++] = next;
      }
      waiting.resize(kept);
    }
    return highest;
  }

  /// It takes a copy, so that the caller's can stay in registers.
  static int lowest_of_many(ColorByNeighbours self, Index vertex) {
    std::vector<bool> taken(self.graph.members.end(vertex) - self.graph.members.begin(vertex) + 1);
    self.graph.for_each_in_row(vertex, [&](Index other) {
      const auto word = static_cast<std::size_t>(self.word_of(other));
      if (word < taken.size()) taken[word] = true;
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
