// On CUDA: one block a multiprocessor counts in shared memory, and adds its counts to the
// caller's at the end. Bins that do not fit are counted in place.
#pragma once

#include <cstdint>

#include <lockstep/core/cuda_blocks.hpp>
#include <lockstep/histogram/job.hpp>

#ifdef KOKKOS_ENABLE_CUDA
namespace lockstep::detail {

constexpr int counting_threads = 1024;

/// A grid of cells that the threads walk in row order, each in steps of the number of threads.
struct Walk {
  Index rows;
  Index columns;
  Index row_step;
  Index column_step;

  Walk(Index row_count, Index column_count, Index threads)
      : rows(row_count),
        columns(column_count),
        row_step(threads / columns),
        column_step(threads % columns) {}

  struct Place {
    Index row;
    Index column;
  };

  LOCKSTEP_DEVICE_INLINE Place start() const {
    const auto thread = static_cast<unsigned>(Block::rank() * counting_threads + Block::thread());
    const unsigned row = thread < columns ? 0 : thread / static_cast<unsigned>(columns);
    return {row, thread - row * columns};
  }

  LOCKSTEP_DEVICE_INLINE void advance(Place& place) const {
    place.row += row_step;
    place.column += column_step;
    if (place.column >= columns) {
      place.column -= columns;
      ++place.row;
    }
  }
};

/// Where the channels' private counters lie in shared memory.
struct SharedCounters {
  /// No channel has any if this is 0.
  int total = 0;
  int first[max_channels] = {};
  /// Lanes of a warp use different copies, which lie in different banks.
  int log2_copies = 0;
};

template <class S>
struct BlockCounter {
  const Job<S>& job;
  const SharedCounters& shared;

  LOCKSTEP_DEVICE_INLINE void clear() const {
    for (int i = Block::thread(); i < shared.total << shared.log2_copies; i += counting_threads) {
      Block::shared<std::uint32_t>()[i] = 0;
    }
    Block::barrier();
  }

  template <int Count>
  LOCKSTEP_DEVICE_INLINE void add(int channel, const int (&slots)[Count]) const {
    if (is_counted_by_value<S> || shared.total != 0) {
      const int copy = Block::lane() & ((1 << shared.log2_copies) - 1);
      const int shift = is_counted_by_value<S> ? shared.log2_copies : 0;
      std::uint32_t* counters =
          Block::shared<std::uint32_t>() + (shared.first[channel] << shift) + copy;
      LOCKSTEP_UNROLL
      for (const int slot : slots) fetch_add(counters + (slot << shift), 1U);
    } else if constexpr (!is_counted_by_value<S>) {
      LOCKSTEP_UNROLL
      for (const int slot : slots) add_in_place(job.channels[channel].counters, slot);
    }
  }

  LOCKSTEP_DEVICE_INLINE void flush() const {
    if (shared.total == 0) return;
    Block::barrier();
    const int copies = 1 << shared.log2_copies;
    LOCKSTEP_NO_UNROLL
    for (int c = 0; c < job.channel_count; ++c) {
      const int slots = private_slots<S>(job.channels[c].rule);
      LOCKSTEP_NO_UNROLL
      for (int slot = Block::thread(); slot < slots; slot += counting_threads) {
        const std::uint32_t* counters =
            Block::shared<std::uint32_t>() + (shared.first[c] + slot) * copies;
        std::uint32_t total = 0;
        for (int i = 0; i < copies; ++i) total += counters[(i + slot) & (copies - 1)];
        if (total != 0) publish<true, S>(job.channels[c], slot, total);
      }
    }
  }

 private:
  /// Atomics on one address take turns, so the lanes that agree with the first add up first.
  static __device__ __noinline__ void add_in_place(const Counters& counters, int slot) {
    const unsigned active = __activemask();
    const int leader = __ffs(static_cast<int>(active)) - 1;
    const bool agrees = slot == __shfl_sync(active, slot, leader);
    const int agreeing = __popc(__ballot_sync(active, agrees));
    if (!agrees || Block::lane() == leader) counters.add<true>(slot, agrees ? agreeing : 1);
  }
};

/// One channel without gaps in its rows. A cell is 16 aligned bytes, of which those at a row's
/// ends may belong to it only in part.
template <class S>
struct WideCells {
  static constexpr int cells_in_flight = 4;
  static constexpr int width = Wide<S>::size;

  static bool suits(const Job<S>& job) {
    return job.channel_count == 1 && job.mask.data == nullptr && job.pixels.strides[1] == 1;
  }
  static Index columns(const Job<S>& job) {
    const bool aligned = is_wide_aligned(job.pixels.data + job.channels[0].offset) &&
                         (job.pixels.extents[0] == 1 || job.pixels.strides[0] % width == 0);
    return divide_up<Index>(job.pixels.extents[1] + (aligned ? 0 : width - 1), width);
  }

  static LOCKSTEP_DEVICE_INLINE void count(const BlockCounter<S>& counter, const Walk& walk) {
    const Job<S>& job = counter.job;
    for (Walk::Place place = walk.start(); place.row < walk.rows;) {
      const S* row = &job.pixels(place.row, 0) + job.channels[0].offset;
      const Index length = job.pixels.extents[1];
      const Index first =
          place.column * width - reinterpret_cast<std::uintptr_t>(row) % 16 / sizeof(S);
      const Index step = walk.column_step * width;
      const Index last = first + (cells_in_flight - 1) * step;
      if (walk.row_step == 0 && first >= 0 && last + width <= length) {
        count_whole<cells_in_flight>(counter, row + first, step);
        place.column += (cells_in_flight - 1) * walk.column_step;
      } else if (first >= 0 && first + width <= length) {
        count_whole<1>(counter, row + first, 0);
      } else {
        LOCKSTEP_NO_UNROLL
        for (Index i = larger<Index>(first, 0); i < smaller(first + width, length); ++i) {
          count_samples<1>(counter, row + i);
        }
      }
      walk.advance(place);
    }
  }

 private:
  template <int Cells>
  static LOCKSTEP_DEVICE_INLINE void count_whole(const BlockCounter<S>& counter, const S* from,
                                                 Index step) {
    S samples[Cells * width];
    LOCKSTEP_UNROLL
    for (int cell = 0; cell < Cells; ++cell) {
      const uint4 bytes = __ldg(reinterpret_cast<const uint4*>(from + cell * step));
      memcpy(samples + cell * width, &bytes, sizeof bytes);
    }
    constexpr int piece = smaller(Cells * width, 8);
    LOCKSTEP_UNROLL
    for (int i = 0; i < Cells * width; i += piece) count_samples<piece>(counter, samples + i);
  }

  template <int Count>
  static LOCKSTEP_DEVICE_INLINE void count_samples(const BlockCounter<S>& counter,
                                                   const S* samples) {
    int slots[Count];
    find_private_slots<1>(counter.job.channels[0].rule, samples, Count, slots);
    counter.add(0, slots);
  }
};

/// Any layout, channels and mask. A cell is a pixel.
template <class S>
struct PixelCells {
  static constexpr int cells_in_flight = sizeof(S) <= 2 ? 8 : 4;

  static Index columns(const Job<S>& job) { return job.pixels.extents[1]; }

  static LOCKSTEP_DEVICE_INLINE void count(const BlockCounter<S>& counter, const Walk& walk) {
    const Job<S>& job = counter.job;
    for (Walk::Place place = walk.start(); place.row < walk.rows;) {
      const S* pixels[cells_in_flight];
      bool counted[cells_in_flight];
      LOCKSTEP_UNROLL
      for (int i = 0; i < cells_in_flight; ++i, walk.advance(place)) {
        counted[i] = place.row < walk.rows &&
                     (job.mask.data == nullptr || job.mask(place.row, place.column) != 0);
        pixels[i] = counted[i] ? &job.pixels(place.row, place.column) : job.pixels.data;
      }
      LOCKSTEP_NO_UNROLL
      for (int c = 0; c < job.channel_count; ++c) {
        const auto& channel = job.channels[c];
        S samples[cells_in_flight];
        int slots[cells_in_flight];
        LOCKSTEP_UNROLL
        for (int i = 0; i < cells_in_flight; ++i) samples[i] = pixels[i][channel.offset];
        find_private_slots<1>(channel.rule, samples, cells_in_flight, slots);
        LOCKSTEP_UNROLL
        for (int i = 0; i < cells_in_flight; ++i) {
          if (!counted[i]) slots[i] = private_slots<S>(channel.rule) - 1;
        }
        counter.add(c, slots);
      }
    }
  }
};

template <class S, class Cells>
struct CountInBlocks {
  static constexpr int threads = counting_threads;
  static constexpr int min_resident_blocks = 1;
  Job<S> job;
  SharedCounters shared;
  Walk walk;

  LOCKSTEP_DEVICE_INLINE void operator()() const {
    const BlockCounter<S> counter{job, shared};
    counter.clear();
    Cells::count(counter, walk);
    counter.flush();
  }
};

template <class S>
SharedCounters plan_shared_counters(const Job<S>& job, std::size_t capacity_bytes,
                                    Index pixels_a_block) {
  SharedCounters plan;
  const auto capacity = static_cast<Index>(capacity_bytes / sizeof(std::uint32_t));
  for (int c = 0; c < job.channel_count; ++c) {
    const int slots = private_slots<S>(job.channels[c].rule);
    if (slots > capacity - plan.total) return {};
    plan.first[c] = plan.total;
    plan.total += slots;
  }
  if constexpr (is_counted_by_value<S>) {
    const Index room = smaller(capacity, pixels_a_block * job.channel_count / 8);
    while (plan.log2_copies < 5 && Index{plan.total} << (plan.log2_copies + 1) <= room)
      ++plan.log2_copies;
  }
  return plan;
}

template <class Cells, class S>
void count_in_blocks(const Kokkos::Cuda& exec, const char* label, const Job<S>& job) {
  const Index rows = job.pixels.extents[0];
  const Index columns = Cells::columns(job);
  const Index wanted = smaller<Index>(divide_up<Index>(rows * columns, counting_threads),
                                      multiprocessor_count(exec));
  // A block's counters have 32 bits.
  const Index blocks = larger(wanted, job.pixels.size() >> 30);
  const SharedCounters shared =
      plan_shared_counters(job, max_shared_bytes(exec), job.pixels.size() / blocks);
  launch_blocks(
      exec, label, blocks, (shared.total << shared.log2_copies) * sizeof(std::uint32_t),
      CountInBlocks<S, Cells>{job, shared, Walk(rows, columns, blocks * counting_threads)});
}

template <class S>
void count_on_cuda(const Kokkos::Cuda& exec, const char* label, const Job<S>& job) {
  if (WideCells<S>::suits(job)) {
    count_in_blocks<WideCells<S>>(exec, label, job);
  } else {
    count_in_blocks<PixelCells<S>>(exec, label, job);
  }
}

}  // namespace lockstep::detail
#endif
