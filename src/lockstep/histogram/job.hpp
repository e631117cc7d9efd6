// The canonical form of a histogram call.
#pragma once

#include <cstdint>

#include <lockstep/core/atomics.hpp>
#include <lockstep/histogram/even_rule.hpp>
#include <lockstep/histogram/pixels.hpp>

namespace lockstep::detail {

constexpr int max_channels = 4;

/// Where one channel's slots are counted.
struct Counters {
  void* counts = nullptr;
  Index stride = 0;
  /// Below, above and NaN, if the caller wants them.
  std::uint64_t* tallies = nullptr;
  Index tally_stride = 0;
  int bins = 0;
  bool are_64_bit = false;

  template <bool Shared>
  LOCKSTEP_INLINE void add(int slot, std::uint32_t amount) const {
    if (slot >= 1 && slot <= bins) {
      with_counts([&](auto* data) { add_to<Shared>(data + (slot - 1) * stride, amount); });
    } else if (tallies != nullptr && slot != bins + masked_slot) {
      add_to<Shared>(tallies + (slot == 0 ? 0 : slot - bins) * tally_stride, amount);
    }
  }

  /// Clears the bins and the tallies from `first` on, in steps.
  LOCKSTEP_INLINE void clear(Index first, Index end, Index step) const {
    for (Index i = first; tallies != nullptr && i < smaller<Index>(end, 3); i += step)
      tallies[i * tally_stride] = 0;
    with_counts([=, last = smaller<Index>(end, bins), gap = stride](auto* data) {
      for (Index i = first; i < last; i += step) data[i * gap] = 0;
    });
  }

  LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
  template <class F>
  LOCKSTEP_INLINE void with_counts(const F& f) const {
    are_64_bit ? f(static_cast<std::uint64_t*>(counts)) : f(static_cast<std::uint32_t*>(counts));
  }

 private:
  template <bool Shared, class T>
  static LOCKSTEP_INLINE void add_to(T* total, std::uint32_t amount) {
    if constexpr (Shared) {
      fetch_add<T>(total, amount);
    } else {
      *total += amount;
    }
  }
};

/// Pixels in rows and columns, of which the columns lie closer together. A plain list of samples
/// is one row with one channel.
template <class S>
struct Job {
  struct Channel {
    /// From a pixel's first sample to this channel's.
    Index offset;
    EvenRule rule;
    Counters counters;
  };

  Pixels<S> pixels;
  PixelMask mask;
  Channel channels[max_channels];
  int channel_count = 0;
  bool accumulate = false;

  /// The tallies need three.
  int most_counters() const {
    int most = 3;
    for (int c = 0; c < channel_count; ++c) most = larger(most, channels[c].counters.bins);
    return most;
  }

  LOCKSTEP_INLINE void clear(Index first, Index end, Index step) const {
    for (int c = 0; c < channel_count; ++c) channels[c].counters.clear(first, end, step);
  }
};

/// Bytes are first counted by value, and each value finds its bin once.
template <class S>
constexpr bool is_counted_by_value = sizeof(S) == 1;

/// The private counters that a channel needs. For bytes, the last is for masked samples.
template <class S>
LOCKSTEP_INLINE int private_slots(const EvenRule& rule) {
  return is_counted_by_value<S> ? 257 : rule.bins() + extra_slots;
}

/// Calls take(i, the private counter of sample i).
template <class S, class Take>
LOCKSTEP_INLINE void for_each_private_slot(const EvenRule& rule, const S* samples, int count,
                                           const Take& take) {
  if constexpr (is_counted_by_value<S>) {
    for (int i = 0; i < count; ++i) take(i, Slots<1>(static_cast<std::uint8_t>(samples[i])));
  } else {
    rule.for_each_slot<1>(samples, count, take);
  }
}

/// Adds a private counter to the caller's.
template <bool Shared, class S>
LOCKSTEP_INLINE void publish(const typename Job<S>::Channel& channel, int slot,
                             std::uint32_t amount) {
  if constexpr (is_counted_by_value<S>) {
    if (slot == 256) return;
    slot = slot_of(channel.rule, static_cast<S>(slot));
  }
  channel.counters.template add<Shared>(slot, amount);
}

}  // namespace lockstep::detail
