// On CUDA: a block counts in shared memory, and adds its counts to the caller's at the end.
//
// Counters that do not fit are cut into windows. Each block takes one window, and the blocks of
// each window read all samples. Beyond a few windows, samples are counted in place.
#pragma once

#include <cstdint>

#include <lockstep/core/cuda_blocks.hpp>
#include <lockstep/histogram/job.hpp>

#ifdef KOKKOS_ENABLE_CUDA
namespace lockstep::detail {

/// With more, a thread has too few registers to load its next samples while it counts.
constexpr int counting_threads = 640;

struct SharedCounters {
  /// 0 if samples are counted in place.
  int windows = 0;
  int window_size = 0;
  /// Where each channel's counters begin, with all windows laid end to end.
  int first[max_channels] = {};
  /// For bytes: lanes of a warp use different copies, which lie in different banks.
  int log2_copies = 0;

  std::size_t bytes() const { return (window_size << log2_copies) * sizeof(std::uint32_t); }
};

template <class S>
SharedCounters plan_shared_counters(const Job<S>& job, std::size_t capacity_bytes,
                                    Index pixels_a_block) {
  // Reading the samples this often costs about as much as one atomic in device memory for each.
  constexpr Index max_windows = sizeof(S) == 8 ? 5 : 8;
  const auto capacity = static_cast<Index>(capacity_bytes / sizeof(std::uint32_t));
  SharedCounters plan;
  Index total = 0;
  for (int c = 0; c < job.channel_count; ++c) {
    plan.first[c] = static_cast<int>(total);
    total += private_slots<S>(job.channels[c].rule);
    if (total > max_windows * capacity) return {};
  }
  const Index samples = pixels_a_block * job.channel_count;
  if (!is_counted_by_value<S> && total > 8 * samples) return {};
  plan.windows = static_cast<int>(divide_up(total, capacity));
  plan.window_size = static_cast<int>(divide_up<Index>(total, plan.windows));
  if constexpr (is_counted_by_value<S>) {
    while (plan.log2_copies < 5 &&
           total << (plan.log2_copies + 1) <= smaller(capacity, samples / 16))
      ++plan.log2_copies;
  }
  return plan;
}

template <class S>
struct BlockCounter {
  const Job<S>& job;
  const SharedCounters& shared;
  int window_start;

  LOCKSTEP_DEVICE_INLINE void clear() const {
    for (int i = Block::thread(); i < shared.window_size << shared.log2_copies;
         i += counting_threads) {
      Block::shared<std::uint32_t>()[i] = 0;
    }
    Block::barrier();
  }

  /// Counts the samples for which is_counted(i).
  template <int Count, class IsCounted>
  LOCKSTEP_DEVICE_INLINE void add(int channel, const S* samples, IsCounted is_counted) const {
    int slots[Count];
    const EvenRule& rule = job.channels[channel].rule;
    for_each_private_slot(rule, samples, Count, StoreSlots<int>{slots});
    const auto each = [&](auto f) {
      LOCKSTEP_UNROLL
      for (int i = 0; i < Count; ++i) {
        if (is_counted(i)) f(slots[i]);
      }
    };
    std::uint32_t* counters = Block::shared<std::uint32_t>();
    const int first = shared.first[channel];
    if constexpr (is_counted_by_value<S>) {
      const int copies = 1 << shared.log2_copies;
      counters += first * copies + (Block::lane() & (copies - 1));
      each([&](int slot) { fetch_add(counters + slot * copies, 1U); });
    } else if (shared.windows == 1) {
      each([&](int slot) { fetch_add(counters + first + slot, 1U); });
    } else if (shared.windows != 0) {
      each([&](int slot) {
        const unsigned place = first - window_start + slot;
        if (place < static_cast<unsigned>(shared.window_size)) fetch_add(counters + place, 1U);
      });
    } else {
      each([&](int slot) { add_in_place(job.channels[channel].counters, slot); });
    }
  }

  LOCKSTEP_DEVICE_INLINE void flush() const {
    Block::barrier();
    const int copies = 1 << shared.log2_copies;
    LOCKSTEP_NO_UNROLL
    for (int place = Block::thread(); place < shared.window_size; place += counting_threads) {
      const std::uint32_t* counters = Block::shared<std::uint32_t>() + place * copies;
      std::uint32_t total = 0;
      LOCKSTEP_NO_UNROLL
      for (int i = 0; i < (is_counted_by_value<S> ? copies : 1); ++i)
        total += counters[(i + place) & (copies - 1)];
      if (total == 0) continue;
      int c = job.channel_count - 1;
      while (shared.first[c] > window_start + place) --c;
      publish<true, S>(job.channels[c], window_start + place - shared.first[c], total);
    }
  }

 private:
  /// Atomics on one address take turns, so the lanes that agree with the first add up first.
  static __device__ __noinline__ void add_in_place(const Counters& counters, int slot) {
    const unsigned active = __activemask();
    const int leader = __ffs(static_cast<int>(active)) - 1;
    // Lanes that meet here may have come with different channels.
    const auto key = reinterpret_cast<std::uintptr_t>(&counters) << 32 | slot;
    const bool agrees = key == __shfl_sync(active, key, leader);
    const int agreeing = __popc(__ballot_sync(active, agrees));
    if (!agrees || Block::lane() == leader) counters.add<true>(slot, agrees ? agreeing : 1);
  }
};

}  // namespace lockstep::detail
#endif
