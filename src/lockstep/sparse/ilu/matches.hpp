// Finds the columns that a row shares with one of its sources, on CUDA. Lanes take the entries of
// the shorter of the two, and search the longer.
#pragma once

#include <cstdint>

#include <lockstep/sparse/ilu/row.hpp>

namespace lockstep::detail {

/// One operation on a cell, with one entry of U.
class Step {
 public:
  static constexpr Index max_cells = Index{1} << 26;
  /// A source with more matches is searched each time, which keeps the list in proportion to L.
  static constexpr int max_matches = 96;

  enum Kind : std::uint8_t { none, subtract, divide, divide_and_search };

  Step() = default;
  LOCKSTEP_INLINE Step(Kind kind, int cell, Index entry)
      : bits_(static_cast<std::uint64_t>(entry) << 28 | static_cast<unsigned>(cell) << 2 | kind) {}

  LOCKSTEP_INLINE Kind kind() const { return static_cast<Kind>(bits_ & 3); }
  LOCKSTEP_INLINE int cell() const { return static_cast<int>(bits_ >> 2 & (max_cells - 1)); }
  LOCKSTEP_INLINE Index entry() const { return static_cast<Index>(bits_ >> 28); }

 private:
  std::uint64_t bits_ = 0;
};

#ifdef KOKKOS_ENABLE_CUDA
/// Without `steps`, it sets `starts` to the number of steps for each entry of L. With them, it
/// writes each entry's division and then its subtractions.
struct ListSteps {
  static constexpr int threads = 128;
  static constexpr int min_resident_blocks = 8;

  FactorLayout layout;
  Index entries;
  Index* starts;
  Step* steps;

  LOCKSTEP_DEVICE_INLINE void operator()() const {
    const Index entry = Block::rank() * threads + Block::thread();
    Pair* pairs = Block::shared<Pair>() + Block::warp() * warp_size;
    const Pair own = pairs[Block::lane()] = entry < entries ? pair_of(entry) : Pair{};
    Block::warp_barrier();
    // The warp goes through its 32 pairs in groups that suit the largest.
    const int most = max_in_group<warp_size>(smaller(own.rest.size, own.source.size));
    const int lanes = most <= 4 ? 2 : most <= 8 ? 4 : most <= 24 ? 8 : most <= 64 ? 16 : warp_size;
    const WarpGroup group{Block::lane() & (lanes - 1), lanes};
    for (int i = Block::lane() - group.member; i < Block::lane() - group.member + lanes; ++i) {
      const int found = match(group, pairs[i]);
      if (i != Block::lane() || entry >= entries) continue;
      const bool listed = found <= Step::max_matches;
      if (steps == nullptr) {
        starts[entry] = listed ? 1 + found : 1;
      } else {
        steps[starts[entry]] = {listed ? Step::divide : Step::divide_and_search, own.cell,
                                own.source.first - 1 - layout.upper_columns};
      }
    }
  }

  /// Ascending columns in up to two pieces.
  struct Columns {
    const int* first;
    /// Indexed like the whole.
    const int* second;
    int split;
    int size;

    LOCKSTEP_DEVICE_INLINE int operator[](int i) const { return (i < split ? first : second)[i]; }
  };

  /// What follows an entry of L in its row, and what follows the pivot in its source.
  struct Pair {
    Columns rest;
    Columns source;
    int cell;
    Step* subtractions;
  };

 private:
  LOCKSTEP_DEVICE_INLINE Pair pair_of(Index entry) const {
    const RowPlace place =
        layout.place(first_not_below(layout.lower.offsets, 0, layout.lower.size, entry + 1) - 1);
    const auto cell = static_cast<int>(entry - place.lower_begin);
    const int in_lower = place.pivot - cell - 1;
    const Span source = layout.source(entry);
    const auto count = static_cast<int>(source.end - source.begin) - 1;
    const bool writes = steps != nullptr && starts[entry + 1] - starts[entry] > 1;
    return {{layout.lower_columns + entry + 1, layout.upper_columns + place.upper_begin - in_lower,
             in_lower, place.size - cell - 1},
            {layout.upper_columns + source.begin + 1, nullptr, count, count},
            cell,
            writes ? steps + starts[entry] + 1 : nullptr};
  }

  /// Returns the number of matches, or any number above `max_matches`. The whole warp must call it.
  LOCKSTEP_DEVICE_INLINE int match(WarpGroup group, const Pair& pair) const {
    const bool from_source = pair.source.size <= pair.rest.size;
    const Columns shorter = from_source ? pair.source : pair.rest;
    const Columns longer = from_source ? pair.rest : pair.source;
    int found = 0;
    for (int i = group.member; any_in_warp(i < shorter.size && found <= Step::max_matches);
         i += group.lanes) {
      int j = 0;
      bool matches = false;
      if (i < shorter.size) {
        const int column = shorter[i];
        for (int count = longer.size; count > 1; count -= count / 2)
          j += longer[j + count / 2] <= column ? count / 2 : 0;
        matches = longer[j] == column;
      }
      const unsigned hits = group.members_where(matches);
      if (matches && pair.subtractions != nullptr) {
        pair.subtractions[found + __popc(hits & ((1U << group.member) - 1))] = {
            Step::subtract, pair.cell + 1 + (from_source ? j : i),
            pair.source.first - layout.upper_columns + (from_source ? i : j)};
      }
      found += __popc(hits);
    }
    return found;
  }
};

template <class Exec>
void launch_listing(const Exec& exec, const char* label, const ListSteps& kernel) {
  launch_blocks(exec, label, divide_up<Index>(kernel.entries, ListSteps::threads),
                ListSteps::threads * sizeof(ListSteps::Pair), kernel);
}
#endif

}  // namespace lockstep::detail
