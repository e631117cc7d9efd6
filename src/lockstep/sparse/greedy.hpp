// Greedy coloring in parallel: a vertex waits for its earlier neighbours and takes the lowest
// color that none of them has. That is the sequential result, whatever the timing.
#pragma once

#include <cstdint>

#include <lockstep/core/in_order.hpp>
#include <lockstep/sparse/transpose.hpp>
#include <lockstep/sparse/vertex_order.hpp>

namespace lockstep::detail {

enum class Conflict : std::uint8_t { adjacent, share_a_row };

/// A vertex's neighbours, as several lists that may repeat them and hold the vertex itself.
template <class Ordinal, class Offset>
struct Neighbours {
  Pattern<Ordinal, Offset> a;
  Pattern<Ordinal, Offset> transposed;
  Conflict conflict;

  struct List {
    const Ordinal* next;
    const Ordinal* end;
  };

  LOCKSTEP_INLINE Index list_count(Index vertex) const {
    return conflict == Conflict::adjacent ? 2 : transposed.end(vertex) - transposed.begin(vertex);
  }

  LOCKSTEP_INLINE List list(Index vertex, Index i) const {
    if (conflict == Conflict::adjacent) return i == 0 ? row(a, vertex) : row(transposed, vertex);
    return row(a, transposed.entries[transposed.begin(vertex) + i]);
  }

 private:
  static LOCKSTEP_INLINE List row(const Pattern<Ordinal, Offset>& pattern, Index i) {
    return {pattern.entries + pattern.begin(i), pattern.entries + pattern.end(i)};
  }
};

template <class Ordinal, class Offset>
struct GreedyTasks {
  static constexpr int uncolored = -1;
  static constexpr std::uint64_t all_taken = ~std::uint64_t{0};

  Neighbours<Ordinal, Offset> neighbours;
  Index vertices;
  Visits visits;
  int* colors;
  Index* negated_count;

  struct State {
    Index position;
    Index next_list;
    typename Neighbours<Ordinal, Offset>::List list;
    std::uint64_t taken;
  };

  LOCKSTEP_INLINE State start(Index position) const { return {position, 0, {}, 0}; }

  LOCKSTEP_INLINE bool advance(State& state) const {
    const Index vertex = visits.permute(state.position);
    if (vertex >= vertices) return true;
    for (;; state.list = neighbours.list(vertex, state.next_list++)) {
      for (; state.list.next != state.list.end; ++state.list.next) {
        if (!is_earlier(*state.list.next, state.position)) continue;
        const int color = load_relaxed(colors + *state.list.next);
        if (color == uncolored) return false;
        if (color < 64) state.taken |= std::uint64_t{1} << color;
      }
      if (state.next_list == neighbours.list_count(vertex)) break;
    }
    const int color =
        state.taken != all_taken ? trailing_zeros(~state.taken) : high_color(state.position);
    store_relaxed(colors + vertex, color);
    lower_to(negated_count, -1 - Index{color});
    return true;
  }

 private:
  LOCKSTEP_INLINE bool is_earlier(Index vertex, Index position) const {
    return vertex < vertices && visits.permute(vertex) < position;
  }

  /// The lowest free color from 64 up, once all earlier neighbours have theirs.
  KOKKOS_INLINE_FUNCTION int high_color(Index position) const {
    constexpr int words = 64;
    const Index vertex = visits.permute(position);
    for (int first = 64;; first += 64 * words) {
      std::uint64_t taken[words] = {};
      for (Index i = 0; i < neighbours.list_count(vertex); ++i) {
        for (auto list = neighbours.list(vertex, i); list.next != list.end; ++list.next) {
          if (!is_earlier(*list.next, position)) continue;
          const int bit = load_relaxed(colors + *list.next) - first;
          if (bit >= 0 && bit < 64 * words) taken[bit / 64] |= std::uint64_t{1} << bit % 64;
        }
      }
      for (int word = 0; word < words; ++word) {
        if (taken[word] != all_taken) return first + 64 * word + trailing_zeros(~taken[word]);
      }
    }
  }
};

/// Colors the first `vertices` columns of a valid pattern, and returns the number of colors.
template <class Exec, class Ordinal, class Offset>
int color_greedily(const Exec& exec, Pattern<Ordinal, Offset> a, Index vertices, Conflict conflict,
                   VertexOrder order, int* colors) {
  using Tasks = GreedyTasks<Ordinal, Offset>;
  const auto transposed = transpose_pattern(exec, a, vertices);
  const auto scratch = allocate_filled<Exec, Index>(exec, "lockstep::color::scratch", 2, 0);
  fill(exec, "lockstep::color::clear", colors, vertices, int{Tasks::uncolored});
  const Visits visits(vertices, order);
  const Index workers = order == VertexOrder::natural ? 1 : worker_count(exec, vertices, 2048);
  run_in_order(
      exec, "lockstep::color::greedy", visits.positions(), scratch.data(), workers,
      Tasks{{a, transposed.view(), conflict}, vertices, visits, colors, scratch.data() + 1});
  return static_cast<int>(-read_on_host(exec, scratch.data() + 1));
}

}  // namespace lockstep::detail
