// On a CPU: each thread finds the slots of a block of samples with packs, and counts them
// privately.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <lockstep/core/lane_group.hpp>
#include <lockstep/histogram/block_slots.hpp>
#include <lockstep/histogram/job.hpp>

namespace lockstep::detail {

/// One thread's counters for one channel.
template <class S>
class HostCounter {
 public:
  HostCounter(const typename Job<S>::Channel& channel, Index samples, bool alone)
      : channel_(&channel), slots_(private_slots<S>(channel.rule)), alone_(alone) {
    if (slots_ > max_private_slots || slots_ > samples) return;
    if (slots_ <= max_copied_slots && samples >= 4 * Index{copies} * slots_)
      copy_stride_ = (slots_ | 31) + 17;
    counters_.resize(slots_ + Index{copies - 1} * copy_stride_);
  }

  /// Counts a block of pixels.
  void count(const Job<S>& job, Index first, int size) {
    alignas(64) S buffer[host_block];
    const S* samples = contiguous_block(job.pixels, channel_->offset, first, size, buffer);
    const bool is_masked = job.mask.data != nullptr;
    alignas(64) int slots[host_block];
    if constexpr (std::is_same_v<S, float>)
      guesses_ = guesses_ && find_slots_by_guess(channel_->rule, samples, size, slots);
    if (!guesses_) {
      if (!is_masked && !counters_.empty() && size % step == 0) return count_at_once(samples, size);
      if constexpr (is_counted_by_value<S>) {
        for_each_private_slot(channel_->rule, samples, size, StoreSlots<int>{slots});
      } else {
        find_exact_slots(channel_->rule, samples, size, slots);
      }
    }
    if (is_masked) mask_slots(job.mask, first, size, slots_ - 1, slots);
    if (counters_.empty()) return alone_ ? add_each(slots, size) : add_runs(slots, size);
    const auto counters = copies_for(slots[0] == slots[smaller(3, size - 1)]);
    const int whole = size - size % copies;
    for (int i = 0; i < whole; i += copies) {
      LOCKSTEP_UNROLL
      for (int copy = 0; copy < copies; ++copy) ++counters[copy][slots[i + copy]];
    }
    for (int i = whole; i < size; ++i) ++counters_[slots[i]];
  }

  void flush() {
    if (counters_.empty()) return;
    std::uint32_t* totals = counters_.data();
    for (int copy = 1; copy < copies && copy_stride_ != 0; ++copy) {
      const std::uint32_t* more = totals + copy * copy_stride_;
      for (int slot = 0, end = slots_; slot < end; ++slot) totals[slot] += more[slot];
    }
    if constexpr (is_counted_by_value<S>) {
      flush_values(totals);
    } else {
      flush_slots(totals);
    }
  }

 private:
  static constexpr int lanes = host_lanes<double>;
  /// Equal samples in a row would each wait for the increment before, so they take turns.
  static constexpr int copies = 4;
  static constexpr int step = larger(lanes, copies);
  /// How many samples the counting trails the finding of slots by, so that it never waits for it.
  static constexpr int lag = 32;
  static constexpr int few_slots = 1024;
  static constexpr int max_copied_slots = (1 << 16) + extra_slots;
  static constexpr int max_private_slots = (1 << 20) + extra_slots;

  /// Samples that are scattered over many bins need no copies, which would only crowd the cache.
  std::array<std::uint32_t*, copies> copies_for(bool repeats) {
    std::array<std::uint32_t*, copies> counters;
    for (int copy = 0; copy < copies; ++copy)
      counters[copy] = &counters_[repeats || slots_ <= few_slots ? copy * copy_stride_ : 0];
    return counters;
  }

  /// Counting as the slots come keeps the vector and the integer units busy together.
  void count_at_once(const S* samples, int size) {
    // A copy, since the counters could alias the original.
    const EvenRule rule = channel_->rule;
    const auto counters =
        copies_for(slots_ > few_slots && slot_of(rule, samples[0]) == slot_of(rule, samples[3]));
    if constexpr (is_counted_by_value<S>) {
      for (int i = 0; i < size; i += copies) {
        LOCKSTEP_UNROLL
        for (int copy = 0; copy < copies; ++copy)
          ++counters[copy][static_cast<std::uint8_t>(samples[i + copy])];
      }
    } else {
      alignas(64) std::int64_t found[host_block];
      const auto count_pack = [&](const volatile std::int64_t* slots) LOCKSTEP_INLINE_LAMBDA {
        LOCKSTEP_UNROLL
        for (int lane = 0; lane < lanes; ++lane) ++counters[lane % copies][slots[lane]];
      };
      rule.for_each_slot<lanes>(samples, size, [&](int i, auto slots) LOCKSTEP_INLINE_LAMBDA {
        prefetch(samples + i + host_block);
        StoreSlots<std::int64_t>{found}(i, slots);
        if (i >= lag) count_pack(found + i - lag);
      });
      for (int i = larger(size - lag, 0); i < size; i += lanes) count_pack(found + i);
    }
  }

  void add_each(const int* slots, int size) const {
    // A copy, since the counts could alias the original.
    const auto channel = *channel_;
    for (int i = 0; i < size; ++i) publish<false, S>(channel, slots[i], 1);
  }

  void add_runs(const int* slots, int size) const {
    for (int begin = 0, end = 1; begin < size; begin = end++) {
      while (end < size && slots[end] == slots[begin]) ++end;
      publish<true, S>(*channel_, slots[begin], end - begin);
    }
  }

  void add(int slot, std::uint32_t amount) const {
    if (amount == 0) return;
    const Counters& counters = channel_->counters;
    alone_ ? counters.add<false>(slot, amount) : counters.add<true>(slot, amount);
  }

  void flush_slots(const std::uint32_t* totals) const {
    const Counters counters = channel_->counters;
    if (alone_) {
      counters.with_counts([&](auto* data) {
        for (int bin = 0; bin < counters.bins; ++bin)
          data[bin * counters.stride] += totals[bin + 1];
      });
    }
    add(0, totals[0]);
    for (int slot = alone_ ? counters.bins + 1 : 1; slot < slots_; ++slot) add(slot, totals[slot]);
  }

  void flush_values(const std::uint32_t* totals) const {
    alignas(64) std::int32_t values[256];
    alignas(64) int slots[256];
    for (int byte = 0; byte < 256; ++byte)
      values[byte] = static_cast<S>(byte);  // NOLINT(bugprone-signed-char-misuse)
    find_exact_slots(channel_->rule, values, 256, slots);
    for (int byte = 0; byte < 256; ++byte) add(slots[byte], totals[byte]);
  }

  const typename Job<S>::Channel* channel_;
  int slots_;
  int copy_stride_ = 0;
  bool alone_;
  /// Guessing beats `count_at_once` for floats in few bins, until many lie on edges.
  bool guesses_ = std::is_same_v<S, float> && slots_ <= few_slots;
  std::vector<std::uint32_t> counters_;
};

/// Counts the pixels from `begin` to `end`, which are fewer than 2^32.
template <class S>
__attribute__((noinline)) void count_on_host(const Job<S>& job, Index begin, Index end,
                                             bool alone) {
  std::vector<HostCounter<S>> counters;
  counters.reserve(job.channel_count);
  for (int c = 0; c < job.channel_count; ++c)
    counters.emplace_back(job.channels[c], end - begin, alone);

  for_each_block(begin, end, [&](Index first, int size) {
    for (auto& counter : counters) counter.count(job, first, size);
  });
  for (auto& counter : counters) counter.flush();
}

}  // namespace lockstep::detail
