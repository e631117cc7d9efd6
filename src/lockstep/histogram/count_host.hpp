// On a CPU: each thread finds the slots of a block of samples with packs, and counts them
// privately.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <lockstep/histogram/job.hpp>

namespace lockstep::detail {

/// One thread's counters for one channel.
template <class S>
class HostCounter {
 public:
  static constexpr int block = 512;

  HostCounter(const typename Job<S>::Channel& channel, Index samples, bool alone)
      : channel_(&channel), slots_(private_slots<S>(channel.rule)), alone_(alone) {
    if (slots_ > max_private_slots || slots_ > samples) return;
    // Equal samples in a row would each wait for the increment before, so they take turns.
    if (slots_ <= max_copied_slots && samples >= 4 * Index{copies} * slots_)
      copy_stride_ = slots_ | 16;
    counters_.resize(slots_ + Index{copies - 1} * copy_stride_);
  }

  /// `samples` is readable up to the next whole pack. `mask` may be null.
  void count(const S* samples, const std::uint8_t* mask, int size) {
    if constexpr (is_counted_by_value<S>) {
      if (mask == nullptr) return add(reinterpret_cast<const std::uint8_t*>(samples), size);
    }
    alignas(64) std::int64_t slots[block];
    // A copy, since the slots could alias the original.
    const EvenRule rule = channel_->rule;
    find_private_slots<host_lanes<double>>(rule, samples, size, slots);
    if (mask != nullptr) {
      const int masked = slots_ - 1;
      for (int i = 0; i < size; ++i) slots[i] = mask[i] != 0 ? slots[i] : masked;
    }
    add(slots, size);
  }

  void flush() {
    if (counters_.empty()) return;
    for (int slot = 0; slot < slots_; ++slot) {
      std::uint32_t total = counters_[slot];
      for (int copy = 1; copy < copies && copy_stride_ != 0; ++copy) {
        total += counters_[slot + copy * copy_stride_];
      }
      if (total != 0) add_to_result(slot, total);
    }
  }

 private:
  static constexpr int copies = 4;
  static constexpr int max_copied_slots = (1 << 14) + extra_slots;
  static constexpr int max_private_slots = (1 << 20) + extra_slots;

  template <class Slot>
  void add(const Slot* slots, int size) {
    if (counters_.empty()) return add_runs(slots, size);
    std::uint32_t* counters[copies];
    for (int copy = 0; copy < copies; ++copy) counters[copy] = &counters_[copy * copy_stride_];
    int i = 0;
    for (; i + copies <= size; i += copies) {
      LOCKSTEP_UNROLL
      for (int copy = 0; copy < copies; ++copy) ++counters[copy][slots[i + copy]];
    }
    for (; i < size; ++i) ++counters[0][slots[i]];
  }

  template <class Slot>
  void add_runs(const Slot* slots, int size) const {
    for (int begin = 0, end = 1; begin < size; begin = end++) {
      while (end < size && slots[end] == slots[begin]) ++end;
      add_to_result(static_cast<int>(slots[begin]), end - begin);
    }
  }

  void add_to_result(int slot, std::uint32_t amount) const {
    if (alone_) {
      publish<false, S>(*channel_, slot, amount);
    } else {
      publish<true, S>(*channel_, slot, amount);
    }
  }

  const typename Job<S>::Channel* channel_;
  int slots_;
  int copy_stride_ = 0;
  bool alone_;
  std::vector<std::uint32_t> counters_;
};

/// Returns `size` elements from `first` on, in row order, copying them to `buffer` if need be.
template <class T>
const T* contiguous_block(const Strided<const T, 2>& view, Index columns, Index offset, Index first,
                          int size, T* buffer) {
  Index row = first / columns;
  Index column = first - row * columns;
  if (view.strides[1] == 1 && column + size <= columns && size % host_lanes<double> == 0) {
    return &view(row, column) + offset;
  }
  for (int done = 0; done < size; ++row, column = 0) {
    const auto length = static_cast<int>(smaller<Index>(size - done, columns - column));
    const T* from = &view(row, column) + offset;
    const Index stride = view.strides[1];
    for (int i = 0; i < length; ++i) buffer[done + i] = from[i * stride];
    done += length;
  }
  std::fill(buffer + size, buffer + divide_up(size, host_lanes<double>) * host_lanes<double>, T{});
  return buffer;
}

/// Counts the pixels from `begin` to `end`, which are fewer than 2^32.
template <class S>
__attribute__((noinline)) void count_on_host(const Job<S>& job, Index begin, Index end,
                                             bool alone) {
  constexpr int block = HostCounter<S>::block;
  std::vector<HostCounter<S>> counters;
  counters.reserve(job.channel_count);
  for (int c = 0; c < job.channel_count; ++c)
    counters.emplace_back(job.channels[c], end - begin, alone);

  const Index columns = job.pixels.extents[1];
  alignas(64) S samples[block];
  std::uint8_t mask_buffer[block];
  for (Index first = begin; first < end; first += block) {
    const auto size = static_cast<int>(smaller<Index>(block, end - first));
    const std::uint8_t* mask =
        job.mask.data == nullptr ? nullptr
                                 : contiguous_block(job.mask, columns, 0, first, size, mask_buffer);
    for (int c = 0; c < job.channel_count; ++c) {
      counters[c].count(
          contiguous_block(job.pixels, columns, job.channels[c].offset, first, size, samples), mask,
          size);
    }
  }
  for (auto& counter : counters) counter.flush();
}

}  // namespace lockstep::detail
