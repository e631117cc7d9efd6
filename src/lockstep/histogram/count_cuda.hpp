// On CUDA: launches one block a multiprocessor, with the cells that suit the job.
#pragma once

#include <cstdint>

#include <lockstep/histogram/cells_cuda.hpp>

#ifdef KOKKOS_ENABLE_CUDA
namespace lockstep::detail {

template <class S>
struct ClearInBlocks {
  static constexpr int threads = 256;
  static constexpr int min_resident_blocks = 1;
  Job<S> job;

  LOCKSTEP_DEVICE_INLINE void operator()() const {
    job.clear(Block::rank() * threads + Block::thread(), max_bins, Block::count() * threads);
  }
};

template <class S, class Cells>
struct CountInBlocks {
  static constexpr int threads = counting_threads;
  static constexpr int min_resident_blocks = 1;
  Job<S> job;
  Cells cells;
  SharedCounters shared;
  Walk walk;
  /// A single block clears the counts itself, which saves a launch.
  bool clears;

  LOCKSTEP_DEVICE_INLINE void operator()() const {
    const auto rank = static_cast<unsigned>(Block::rank());
    const unsigned windows = larger(shared.windows, 1);
    const BlockCounter<S> counter{job, shared,
                                  static_cast<int>(rank % windows) * shared.window_size};
    if (clears) job.clear(Block::thread(), max_bins, threads);
    counter.clear();
    cells.count(counter, walk, walk.start(rank / windows * threads + Block::thread()));
    counter.flush();
  }
};

template <class S>
void clear_on_cuda(const Kokkos::Cuda& exec, const Job<S>& job) {
  using Kernel = ClearInBlocks<S>;
  launch_blocks(exec, "lockstep::histogram::clear",
                smaller(divide_up(job.most_counters(), int{Kernel::threads}), 4096), 0,
                Kernel{job});
}

template <class Cells, class S>
void count_in_blocks(const Kokkos::Cuda& exec, const Job<S>& job, const Cells& cells) {
  const Index rows = job.pixels.extents[0];
  const Index size = job.pixels.size();
  const bool is_small = larger<Index>(size * job.channel_count, job.most_counters()) <= 1 << 14;
  const Index wanted = is_small ? 1 : divide_up<Index>(rows * cells.columns(), counting_threads);
  const Index processors = multiprocessor_count(exec);
  const SharedCounters shared =
      plan_shared_counters(job, max_shared_bytes(exec), size / smaller(wanted, processors));
  const Index windows = larger(shared.windows, 1);
  // A block's counters have 32 bits.
  const Index walkers = larger(smaller(wanted, processors / windows), 1 + (size >> 31));
  const bool clears = !job.accumulate && is_small && windows == 1;
  if (!job.accumulate && !clears) clear_on_cuda(exec, job);
  launch_blocks(
      exec, "lockstep::histogram::count", walkers * windows, shared.bytes(),
      CountInBlocks<S, Cells>{job, cells, shared,
                              Walk(rows, cells.columns(), walkers * counting_threads), clears});
}

template <int PixelSize, class S>
bool count_wide_cells(const Kokkos::Cuda& exec, const Job<S>& job) {
  const WideCells<S, PixelSize> cells(job);
  if (cells.suits) count_in_blocks(exec, job, cells);
  return cells.suits;
}

template <class S>
void count_on_cuda(const Kokkos::Cuda& exec, const Job<S>& job) {
  if (job.pixels.size() == 0) return job.accumulate ? void() : clear_on_cuda(exec, job);
  if (count_wide_cells<1>(exec, job)) return;
  // The types that images have.
  if constexpr (std::is_same_v<S, std::uint8_t> || std::is_same_v<S, std::uint16_t> ||
                std::is_same_v<S, float>) {
    if (count_wide_cells<3>(exec, job) || count_wide_cells<4>(exec, job)) return;
  }
  count_in_blocks(exec, job, PixelCells<S>(job));
}

}  // namespace lockstep::detail
#endif
