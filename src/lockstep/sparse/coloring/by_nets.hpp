// Greedy coloring on one host thread, in which each net remembers the colors of its members. The
// work is then in proportion to the entries, and not to the squares of the nets' sizes.
#pragma once

#include <cstdint>
#include <vector>

#include <lockstep/sparse/coloring/by_neighbours.hpp>

namespace lockstep::detail {

/// Colors are bits, in words of 64. A net keeps word 0, and one more for each 8 of its members. For
/// colors beyond those it looks at its members.
template <class Ordinal, class Offset>
class ColorByNets {
 public:
  /// Uncolored vertices have a negative word in `colors`.
  ColorByNets(const Conflicts<Ordinal, Offset>& graph, int* colors)
      : graph_(graph), colors_(colors), first_words_(graph.members.rows) {}

  /// Returns the number of colors.
  int color(const Visits& visits) {
    const Conflicts<Ordinal, Offset> graph = graph_;
    Bits* words = first_words_.data();
    int highest = -1;
    for_each_visit(visits, 0, visits.positions(), [&](Index vertex) LOCKSTEP_INLINE_LAMBDA {
      Bits taken = 0;
      graph.for_each_net(vertex, [&](Index net) { taken |= words[net]; });
      const Bits lowest = ~taken & (taken + 1);
      graph.for_each_net(vertex, [&](Index net) { words[net] |= lowest; });
      colors_[vertex] =
          LOCKSTEP_LIKELY(lowest != 0) ? trailing_zeros(lowest) : take_high_color(vertex);
      highest = larger(highest, colors_[vertex]);
    });
    return highest + 1;
  }

 private:
  using Bits = std::uint64_t;
  static constexpr Bits full = ~Bits{0};

  /// Null if the net does not keep that word, which is not the first.
  Bits* kept(Index net, Index word) {
    const Index place = graph_.members.begin(net) / 8 + word - 1;
    return place < graph_.members.end(net) / 8 ? &more_words_[place] : nullptr;
  }

  int take_high_color(Index vertex) {
    if (full_words_.empty()) {
      full_words_.resize(graph_.members.rows);
      more_words_.resize(graph_.members.capacity / 8);
    }
    // A dense net's colors are mostly consecutive, so its full words can be skipped.
    Index word = 1;
    graph_.for_each_net(vertex,
                        [&](Index net) { word = larger<Index>(word, full_words_[net] + 1); });
    Bits taken = 0;
    while ((taken = taken_in(vertex, word)) == full) ++word;
    graph_.for_each_net(vertex, [&](Index net) {
      Bits* bits = kept(net, word);
      if (bits == nullptr || (*bits |= ~taken & (taken + 1)) != full) return;
      int& count = full_words_[net];
      while ((bits = kept(net, count + 1)) != nullptr && *bits == full) ++count;
    });
    return static_cast<int>(64 * word) + trailing_zeros(~taken);
  }

  Bits taken_in(Index vertex, Index word) {
    Bits taken = 0;
    bool is_complete = true;
    graph_.for_each_net(vertex, [&](Index net) {
      const Bits* bits = kept(net, word);
      taken |= bits != nullptr ? *bits : 0;
      is_complete &= bits != nullptr;
    });
    if (is_complete || taken == full) return taken;
    graph_.for_each_net(vertex, [&](Index net) {
      if (kept(net, word) != nullptr) return;
      graph_.for_each_member(net, [&](Index other) {
        taken |= Bits{colors_[other] >> 6 == word} << (colors_[other] & 63);
      });
    });
    return taken;
  }

  Conflicts<Ordinal, Offset> graph_;
  int* colors_;
  std::vector<Bits> first_words_;
  std::vector<Bits> more_words_;
  /// How many of each net's words after the first are full, in a row.
  std::vector<int> full_words_;
};

/// All in host memory. Returns the number of colors.
template <class Ordinal, class Offset>
int color_in_sequence(const Conflicts<Ordinal, Offset>& graph, const Visits& visits, int* colors) {
  std::fill_n(colors, graph.vertices, -1);
  if (graph.kind != ColoringKind::distance1) return ColorByNets(graph, colors).color(visits);
  return 1 + ColorByNeighbours<Ordinal, Offset, false>{graph, visits, colors}.color(
                 0, visits.positions());
}

}  // namespace lockstep::detail
