// The colors from 256 up, which dense nets need, on one host thread.
#pragma once

#include <cstdint>
#include <vector>

#include <lockstep/sparse/coloring/conflicts.hpp>

namespace lockstep::detail {

using ColorBits = std::uint64_t;
constexpr int first_high_word = 4;

/// A net keeps one word of 64 colors for each 8 of its members. For colors beyond those it looks at
/// its members, so memory stays in proportion to the entries.
template <class Ordinal, class Offset>
class HighColors {
 public:
  /// Uncolored vertices have a negative word in `colors`.
  HighColors(const Conflicts<Ordinal, Offset>& graph, const int* colors)
      : graph_(graph),
        colors_(colors),
        words_(graph.members.capacity / 8),
        full_words_(graph.members.rows) {}

  int take(Index vertex) {
    // A dense net's colors are mostly consecutive, so its full words can be skipped.
    Index word = first_high_word;
    graph_.for_each_net(
        vertex, [&](Index net) { word = larger<Index>(word, first_high_word + full_words_[net]); });
    Bits taken = 0;
    while ((taken = taken_in(vertex, word)) == full) ++word;
    const int color = static_cast<int>(64 * word) + trailing_zeros(~taken);
    record(vertex, color);
    return color;
  }

  void record(Index vertex, int color) {
    graph_.for_each_net(vertex, [&](Index net) {
      Bits* bits = kept(net, color / 64);
      if (bits == nullptr || (*bits |= Bits{1} << color % 64) != full) return;
      int& count = full_words_[net];
      while ((bits = kept(net, first_high_word + count)) != nullptr && *bits == full) ++count;
    });
  }

 private:
  using Bits = ColorBits;
  static constexpr Bits full = ~Bits{0};

  /// Null if the net does not keep that word.
  Bits* kept(Index net, Index word) {
    const Index place = graph_.members.begin(net) / 8 + word - first_high_word;
    return place < graph_.members.end(net) / 8 ? &words_[place] : nullptr;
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
        taken |= Bits{colors_[other] >> 6 == word ? 1U : 0U} << (colors_[other] & 63);
      });
    });
    return taken;
  }

  Conflicts<Ordinal, Offset> graph_;
  const int* colors_;
  std::vector<Bits> words_;
  /// How many of each net's words, from its first on, are full.
  std::vector<int> full_words_;
};

}  // namespace lockstep::detail
