// Greedy coloring on CUDA. A warp takes 32 consecutive positions. Its lanes wait for earlier warps
// through memory, and hand their colors to one another directly.
#pragma once

#include <cstdint>

#include <lockstep/core/lane_group.hpp>
#include <lockstep/core/slab.hpp>
#include <lockstep/core/tickets.hpp>
#include <lockstep/sparse/coloring/conflicts.hpp>
#include <lockstep/sparse/coloring/visits.hpp>

#ifdef KOKKOS_ENABLE_CUDA
namespace lockstep::detail {

/// The colors that one lane may not take: the first 32 in a register, and more in shared memory.
class TakenColors {
 public:
  static constexpr int shared_words = 15;
  /// Stands for every color from this one up. A coloring that reaches it is not valid.
  static constexpr int limit = 32 * (1 + shared_words);

  LOCKSTEP_DEVICE_INLINE void add(int color) {
    if (color < 32) {
      first_ |= 1U << color;
    } else if (color < limit) {
      while (cleared_ < color / 32) word(++cleared_) = 0;
      word(color / 32) |= 1U << color % 32;
    }
  }

  LOCKSTEP_DEVICE_INLINE int lowest_free() const {
    unsigned bits = first_;
    int w = 0;
    while (bits == ~0U) bits = ++w <= cleared_ ? word(w) : 0;
    return 32 * w + __ffs(static_cast<int>(~bits)) - 1;
  }

 private:
  static LOCKSTEP_DEVICE_INLINE unsigned& word(int w) {
    return Block::shared<unsigned>()[(Block::warp() * shared_words + w - 1) * warp_size +
                                     Block::lane()];
  }

  unsigned first_ = 0;
  int cleared_ = 0;
};

template <class Ordinal, class Offset>
struct ColorByWarps {
  static constexpr int warps_per_block = 4;
  static constexpr int resident_warps = 32;
  static constexpr std::size_t shared_bytes_per_warp =
      TakenColors::shared_words * warp_size * sizeof(unsigned);

  Conflicts<Ordinal, Offset> graph;
  Visits visits;
  int* colors;
  Index* negated_count;

  LOCKSTEP_DEVICE_INLINE void operator()(Index task) const {
    const Index vertex = visits.vertex_at(task * warp_size + Block::lane());
    bool finished = vertex >= graph.vertices;
    Scan scan{vertex, uncolored_word(task * warp_size + Block::lane())};
    if (!finished) {
      scan.list = graph.first_list(vertex);
      scan.end_list = graph.end_list(vertex);
    }
    const WarpGroup warp{Block::lane(), warp_size};
    int color = -1;
    for (bool scanned = false; any_in_warp(!finished);) {
      if (!finished && !scanned) scanned = advance(scan);
      const bool is_ready = scanned && !finished;
      // Only the lanes that another waits for need a turn of their own.
      for (unsigned turns = warp.members_where(is_ready) & or_in_warp(scan.in_warp); turns != 0;
           turns &= turns - 1) {
        const unsigned bit = turns & (0 - turns);
        const int given = warp.broadcast(scan.in_warp == 0 ? scan.taken.lowest_free() : -1,
                                         __ffs(static_cast<int>(turns)) - 1);
        if (given < 0 || (scan.in_warp & bit) == 0) continue;
        scan.taken.add(given);
        scan.in_warp ^= bit;
      }
      if (is_ready && scan.in_warp == 0) {
        color = scan.taken.lowest_free();
        store_relaxed(colors + vertex, color);
        finished = true;
      }
      Block::warp_barrier();
    }
    color = max_in_group<warp_size>(color);
    if (Block::lane() == 0 && color >= 0) lower_to(negated_count, -1 - Index{color});
  }

 private:
  /// How many words a lane loads at once.
  static constexpr int batch = 8;

  struct Scan {
    Index vertex;
    int own_word;
    Index list = 0;
    Index end_list = 0;
    /// What is left of the present list.
    const Ordinal* begin = nullptr;
    const Ordinal* end = nullptr;
    /// The latest vertex of an earlier warp that the last batch found uncolored, or -1.
    int awaited = -1;
    /// The earlier lanes whose colors are still to come.
    unsigned in_warp = 0;
    TakenColors taken{};
  };

  /// In a sorted row of a hub the earlier hubs come first, and waiting for them before the long
  /// rest would make the hubs scan one after another. Nets are scanned faster forward.
  LOCKSTEP_DEVICE_INLINE bool scans_backward() const {
    return graph.kind == ColoringKind::distance1;
  }

  /// Returns whether the lane has seen all its conflicts outside the warp.
  LOCKSTEP_DEVICE_INLINE bool advance(Scan& scan) const {
    if (scan.awaited >= 0 && load_relaxed(colors + scan.awaited) < 0) return false;
    scan.awaited = -1;
    for (;;) {
      while (scan.end <= scan.begin) {
        if (scan.list == scan.end_list) return true;
        const Index row = graph.list(scan.vertex, scan.list++);
        if (row < 0) continue;
        scan.begin = graph.members.entries + graph.members.begin(row);
        scan.end = graph.members.entries + graph.members.end(row);
      }
      if (!look_at_batch(scan)) return false;
      if (scans_backward()) {
        scan.end -= batch;
      } else {
        scan.begin += batch;
      }
    }
  }

  LOCKSTEP_DEVICE_INLINE bool look_at_batch(Scan& scan) const {
    int others[batch];
    int words[batch];
    LOCKSTEP_UNROLL
    for (int k = 0; k < batch; ++k) {
      const Ordinal* entry = scans_backward() ? scan.end - 1 - k : scan.begin + k;
      const Index other = scan.begin + k < scan.end ? static_cast<Index>(*entry) : graph.vertices;
      others[k] = other < graph.vertices ? static_cast<int>(other) : -1;
    }
    LOCKSTEP_UNROLL
    for (int k = 0; k < batch; ++k)
      words[k] = others[k] >= 0 ? load_relaxed(colors + others[k]) : scan.own_word;
    const int first_lanes_word = scan.own_word + Block::lane();
    int latest = 0;
    LOCKSTEP_UNROLL
    for (int k = 0; k < batch; ++k) {
      if (words[k] >= 0) {
        scan.taken.add(words[k]);
      } else if (words[k] > first_lanes_word) {
        scan.awaited = words[k] < latest ? others[k] : scan.awaited;
        latest = smaller(latest, words[k]);
      } else if (words[k] > scan.own_word) {
        scan.in_warp |= 1U << (first_lanes_word - words[k]);
      }
    }
    return latest == 0;
  }
};

/// Returns the number of colors, or 0 if there are too many for this schedule. Blocks.
template <class Ordinal, class Offset>
int color_on_warps(const Kokkos::Cuda& exec, const Conflicts<Ordinal, Offset>& graph, Visits visits,
                   int* colors) {
  using Kernel = ColorByWarps<Ordinal, Offset>;
  Index* words = nullptr;
  const auto scratch = borrow_slab(exec, "lockstep::color::scratch", {{words, 2}});
  fill(exec, "lockstep::color::clear", words, 2, Index{0});
  for_each_index(exec, "lockstep::color::clear", graph.vertices, MarkUncolored{visits, colors});
  const Index tasks = divide_up<Index>(visits.positions(), warp_size);
  run_warps_by_ticket(exec, "lockstep::color::greedy", tasks, tasks, words,
                      Kernel::shared_bytes_per_warp, Kernel{graph, visits, colors, words + 1});
  const Index count = -read_on_host(exec, words + 1);
  return count <= TakenColors::limit ? static_cast<int>(count) : 0;
}

}  // namespace lockstep::detail
#endif
