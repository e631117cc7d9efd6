// Merges a value for each pixel into the cell of its slot, in any order. Even bins' plain counts
// have faster schedules of their own. A merger has
//
//   Cell                   whose zero changes nothing
//   value(i, slot)
//   merge(cell, value)     and merge_shared(address, value), which is atomic
//   publish(slot, cell, is_shared)   which merges into the result, atomically if that is shared
#pragma once

#include <vector>

#include <lockstep/core/cuda_blocks.hpp>
#include <lockstep/histogram/sources.hpp>

namespace lockstep::detail {

/// Merges consecutive values of one slot before it passes them on.
template <class Merger>
struct Run {
  int slot = 0;
  typename Merger::Cell cell = 0;

  LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
  template <class Pass>
  LOCKSTEP_INLINE void add(int next_slot, typename Merger::Cell value, const Pass& pass) {
    if (next_slot != slot) finish(pass);
    slot = next_slot;
    Merger::merge(cell, value);
  }

  LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
  template <class Pass>
  LOCKSTEP_INLINE void finish(const Pass& pass) {
    if (cell != 0) pass(slot, cell);
    cell = 0;
  }
};

#ifdef KOKKOS_ENABLE_CUDA
constexpr int scatter_threads = 512;

/// Calls body(i) for each i below `count`, and waits for the whole block.
template <class Body>
LOCKSTEP_DEVICE_INLINE void for_each_in_block(int count, const Body& body) {
  for (int i = Block::thread(); i < count; i += scatter_threads) body(i);
  Block::barrier();
}

/// Calls pass(slot, cell) for this thread's pixels, and waits for the whole block.
template <class Source, class Merger, class Pass>
LOCKSTEP_DEVICE_INLINE void scatter_in_block(const Source& source, const Merger& merger,
                                             const Pass& pass) {
  Run<Merger> run;
  for (Index i = Block::rank() * scatter_threads + Block::thread(); i < source.size();
       i += Block::count() * scatter_threads) {
    const int slot = source.slot(i);
    run.add(slot, merger.value(i, slot), pass);
  }
  run.finish(pass);
  Block::barrier();
}

template <class Source, class Merger>
LOCKSTEP_DEVICE_INLINE void publish_in_block(const Source& source, const Merger& merger) {
  scatter_in_block(source, merger,
                   [&](int slot, typename Merger::Cell cell) { merger.publish(slot, cell, true); });
}

/// Small jobs are bound by launches, so one block does all their steps.
template <class Source>
bool suits_one_block(const Source& source) {
  return source.size() <= 2048 && source.slots() <= 4096;
}
#endif

template <class Source, class Merger>
struct Scatter {
  using Cell = typename Merger::Cell;
  Source source;
  Merger merger;
  /// Whether each thread or block has cells of its own.
  bool is_private;

  /// The plain form.
  LOCKSTEP_INLINE void operator()(Index i) const {
    const int slot = source.slot(i);
    merger.publish(slot, merger.value(i, slot), true);
  }

  void on_host(Index begin, Index end, bool is_shared) const {
    // A copy, since the cells could alias the original.
    const Merger own = merger;
    std::vector<Cell> cells(is_private ? source.slots() : 0);
    const auto publish = [&](int slot, Cell cell) { own.publish(slot, cell, is_shared); };
    Run<Merger> run;
    for_each_block(begin, end, [&](Index first, int count) LOCKSTEP_INLINE_LAMBDA {
      alignas(64) int slots[host_block];
      source.find(first, count, slots);
      const auto each = [&](const auto& take) LOCKSTEP_INLINE_LAMBDA {
        for (int i = 0; i < count; ++i) take(slots[i], own.value(first + i, slots[i]));
      };
      if (is_private) {
        each([to = cells.data()](int slot, Cell value) { Merger::merge(to[slot], value); });
      } else if (is_shared) {
        each([&](int slot, Cell value) { run.add(slot, value, publish); });
      } else {
        each([&](int slot, Cell value) { own.publish(slot, value, false); });
      }
    });
    for (int slot = 0; slot < static_cast<int>(cells.size()); ++slot)
      run.add(slot, cells[slot], publish);
    run.finish(publish);
  }

#ifdef KOKKOS_ENABLE_CUDA
  static constexpr int threads = scatter_threads;
  static constexpr int min_resident_blocks = 2;

  LOCKSTEP_DEVICE_INLINE void operator()() const {
    Cell* cells = Block::shared<Cell>();
    const int count = is_private ? source.slots() : 0;
    for_each_in_block(count, [&](int slot) { cells[slot] = 0; });
    scatter_in_block(source, merger, [&](int slot, Cell cell) {
      is_private ? Merger::merge_shared(cells + slot, cell) : merger.publish(slot, cell, true);
    });
    for_each_in_block(count, [&](int slot) {
      if (cells[slot] != 0) merger.publish(slot, cells[slot], true);
    });
  }
#endif
};

/// The fewest samples that are worth a host thread.
constexpr Index scatter_grain = 1 << 13;

/// Whether a host thread gains by cells of its own, which it publishes after so many samples.
inline bool suits_private_cells(Index slots, Index bytes_a_cell, Index samples) {
  return slots * bytes_a_cell <= 4 << 20 && slots <= samples;
}

/// No private cell takes more than 2^31 values.
template <class Exec, class Source, class Merger>
void scatter(const Exec& exec, const char* label, const Source& source, const Merger& merger) {
  using Kernel = Scatter<Source, Merger>;
  const Index size = source.size();
  [[maybe_unused]] constexpr Index bytes_a_cell = sizeof(typename Merger::Cell);
  if (size == 0) return;
  if constexpr (is_host<Exec>) {
    const Index workers = larger(worker_count(exec, size, scatter_grain), 1 + (size >> 31));
    const Kernel kernel{source, merger,
                        suits_private_cells(source.slots(), bytes_a_cell, size / workers)};
    for_each_worker(exec, label, workers, [=](Index worker) {
      kernel.on_host(share_begin(size, workers, worker), share_begin(size, workers, worker + 1),
                     workers > 1);
    });
#ifdef KOKKOS_ENABLE_CUDA
  } else if constexpr (is_cuda<Exec>) {
    const Index blocks = larger(
        smaller<Index>(divide_up<Index>(size, Kernel::threads), 4 * multiprocessor_count(exec)),
        1 + (size >> 31));
    const Index bytes = source.slots() * bytes_a_cell;
    const bool is_private =
        bytes <= static_cast<Index>(max_shared_bytes(exec)) && source.slots() <= 8 * size / blocks;
    launch_blocks(exec, label, blocks, is_private ? bytes : 0, Kernel{source, merger, is_private});
#endif
  } else {
    for_each_index(exec, label, size, Kernel{source, merger, false});
  }
}

}  // namespace lockstep::detail
