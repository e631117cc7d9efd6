// Finds the entries of one level of fill: (i, j) has level a + b + 1 if it has none lower, and
// (i, m) has level a in L and (m, j) has level b in U. Rows are independent of one another.
#pragma once

#include <lockstep/core/lane_group.hpp>
#include <lockstep/core/tickets.hpp>
#include <lockstep/sparse/triangular/tidy.hpp>

namespace lockstep::detail {

/// A triangle whose rows are sorted by level of fill. Without `levels`, all are 0.
struct Levelled : Strict {
  const int* levels;

  LOCKSTEP_INLINE int level(Index p) const { return levels != nullptr ? levels[p] : 0; }

  LOCKSTEP_INLINE Span at_level(Index row, int wanted) const {
    if (levels == nullptr) return {begin(row), wanted == 0 ? end(row) : begin(row)};
    const Index first =
        wanted == 0 ? begin(row) : first_not_below(levels, begin(row), end(row), wanted);
    return {first, first_not_below(levels, first, end(row), wanted + 1)};
  }
};

struct GrownTriangle {
  /// Set to each row's size while `columns` is null.
  std::size_t* offsets = nullptr;
  int* columns = nullptr;
  int* levels = nullptr;
};

struct FillRound {
  static constexpr int lower = 0;
  static constexpr int upper = 1;

  int level;
  Levelled old[2];
  GrownTriangle grown[2];
  /// For each worker, the two triangles' counts of its row, and then a bit for each column.
  unsigned* marks;
  Index words_per_worker;

  LOCKSTEP_INLINE Span reached_through(Index p) const {
    return old[upper].at_level(old[lower].columns[p], level - 1 - old[lower].level(p));
  }

  template <class Group>
  LOCKSTEP_INLINE void grow_row(Group group, Index worker, Index row) const {
    unsigned* counts = marks + worker * words_per_worker;
    unsigned* bits = counts + 2;
    const bool stores = grown[lower].columns != nullptr;
    for (int side = lower; side <= upper; ++side) {
      const Levelled& from = side == lower ? old[lower] : old[upper];
      const GrownTriangle& to = side == lower ? grown[lower] : grown[upper];
      if (group.member == 0) counts[side] = static_cast<unsigned>(from.size(row));
      for (Index k = group.member; k < from.size(row); k += group.lanes) {
        const int column = from.columns[from.begin(row) + k];
        group.set_bits(bits + column / 32, 1U << column % 32);
        if (!stores) continue;
        to.columns[to.offsets[row] + k] = column;
        to.levels[to.offsets[row] + k] = from.level(from.begin(row) + k);
      }
    }
    group.barrier();
    for_each_candidate(group, row, [&](unsigned column) {
      const unsigned bit = 1U << column % 32;
      if (column == row || (group.set_bits(bits + column / 32, bit) & bit) != 0) return;
      const unsigned k = group.add(counts + (column < row ? lower : upper), 1);
      if (!stores) return;
      const GrownTriangle& to = column < row ? grown[lower] : grown[upper];
      to.columns[to.offsets[row] + k] = static_cast<int>(column);
      to.levels[to.offsets[row] + k] = level;
    });
    group.barrier();
    if (!stores && group.member == 0) {
      grown[lower].offsets[row] = load_relaxed(counts + lower);
      grown[upper].offsets[row] = load_relaxed(counts + upper);
    }
    for (int side = lower; side <= upper; ++side) {
      const Levelled& from = side == lower ? old[lower] : old[upper];
      const GrownTriangle& to = side == lower ? grown[lower] : grown[upper];
      const int* columns = stores ? to.columns + to.offsets[row] : from.columns + from.begin(row);
      const Index count = stores ? to.offsets[row + 1] - to.offsets[row] : from.size(row);
      for (Index k = group.member; k < count; k += group.lanes) bits[columns[k] / 32] = 0;
    }
    if (!stores) for_each_candidate(group, row, [&](unsigned column) { bits[column / 32] = 0; });
    group.barrier();
  }

  LOCKSTEP_INLINE void operator()(Index worker, Index first, Index last) const {
    for (Index row = first; row < last; ++row) grow_row(OneLane{}, worker, row);
  }

#ifdef KOKKOS_ENABLE_CUDA
  static constexpr int warps_per_block = 4;
  static constexpr int resident_warps = 32;

  LOCKSTEP_DEVICE_INLINE void operator()(Index row) const {
    grow_row(WarpGroup{Block::lane(), warp_size}, Block::rank() * warps_per_block + Block::warp(),
             row);
  }
#endif

 private:
  template <class Group, class Visit>
  LOCKSTEP_INLINE void for_each_candidate(Group group, Index row, const Visit& visit) const {
    // Rows of U are often short, so a warp takes four at a time.
    const int along = smaller(int{group.lanes}, 8);
    const Index end = old[lower].end(row);
    for (Index p = old[lower].begin(row) + group.member / along; p < end;
         p += group.lanes / along) {
      const Span span = reached_through(p);
      for (Index q = span.begin + group.member % along; q < span.end; q += along)
        visit(static_cast<unsigned>(old[upper].columns[q]));
    }
  }
};

}  // namespace lockstep::detail
