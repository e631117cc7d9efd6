// The canonical form of a histogram call.
#pragma once

#include <cstdint>

#include <lockstep/core/atomics.hpp>
#include <lockstep/core/strided.hpp>
#include <lockstep/histogram/even_rule.hpp>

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
      if (are_64_bit) {
        add_to<Shared>(counter<std::uint64_t>(slot - 1), amount);
      } else {
        add_to<Shared>(counter<std::uint32_t>(slot - 1), amount);
      }
    } else if (tallies != nullptr && slot != bins + masked_slot) {
      add_to<Shared>(tallies + (slot == 0 ? 0 : slot - bins) * tally_stride, amount);
    }
  }

  /// Clears bin i, and tally i.
  LOCKSTEP_INLINE void clear(Index i) const {
    if (tallies != nullptr && i < 3) tallies[i * tally_stride] = 0;
    if (i >= bins) return;
    if (are_64_bit) {
      *counter<std::uint64_t>(i) = 0;
    } else {
      *counter<std::uint32_t>(i) = 0;
    }
  }

 private:
  template <class T>
  LOCKSTEP_INLINE T* counter(Index bin) const {
    return static_cast<T*>(counts) + bin * stride;
  }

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

  Strided<const S, 2> pixels;
  /// Absent if its data is null.
  Strided<const std::uint8_t, 2> mask;
  Channel channels[max_channels];
  int channel_count = 0;
  bool accumulate = false;

  /// Puts the faster dimension last, and joins rows that follow each other without a gap.
  void simplify() {
    if (pixels.extents[1] == 1 ||
        (pixels.extents[0] > 1 && pixels.strides[0] < pixels.strides[1])) {
      transpose(pixels);
      transpose(mask);
    }
    if (is_seamless(pixels) && (mask.data == nullptr || is_seamless(mask))) {
      pixels.extents[1] = pixels.size();
      pixels.extents[0] = 1;
    }
  }

 private:
  template <class T>
  static void transpose(Strided<T, 2>& view) {
    std::swap(view.extents[0], view.extents[1]);
    std::swap(view.strides[0], view.strides[1]);
  }

  template <class T>
  static bool is_seamless(const Strided<T, 2>& view) {
    return view.strides[0] == view.strides[1] * view.extents[1];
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

/// Writes the private counter of each of `count` samples, a multiple of Lanes.
template <int Lanes, class S, class Slot>
LOCKSTEP_INLINE void find_private_slots(const EvenRule& rule, const S* samples, int count,
                                        Slot* slots) {
  if constexpr (is_counted_by_value<S>) {
    for (int i = 0; i < count; ++i) slots[i] = static_cast<std::uint8_t>(samples[i]);
  } else {
    rule.find_slots<Lanes>(samples, count, slots);
  }
}

/// Adds a private counter to the caller's.
template <bool Shared, class S>
LOCKSTEP_INLINE void publish(const typename Job<S>::Channel& channel, int slot,
                             std::uint32_t amount) {
  if constexpr (is_counted_by_value<S>) {
    if (slot == 256) return;
    const auto value = static_cast<S>(slot);
    channel.rule.template find_slots<1>(&value, 1, &slot);
  }
  channel.counters.template add<Shared>(slot, amount);
}

}  // namespace lockstep::detail
