// What all kinds of bins share. A rule has bins() and for_each_slot<Lanes>(samples, count, take).
#pragma once

#include <cstdint>
#include <type_traits>

#include <lockstep/core/pack_convert.hpp>

namespace lockstep {

/// Whether a sample equal to the upper bound belongs to the last bin, as it does in NumPy.
enum class TopEdge : std::uint8_t { open, closed };

namespace detail {

template <class T>
constexpr bool is_sample = is_real<T> || (std::is_integral_v<T> && sizeof(T) <= 8);

/// The samples that a double cannot hold.
template <class S>
constexpr bool is_long_integer = std::is_integral_v<S> && sizeof(S) == 8;

/// A sample's slot is its bin plus 1. Slot 0 is below the range, and these follow the last bin.
enum SlotAfterBins { above_slot = 1, nan_slot, masked_slot, extra_slots };

template <int Lanes>
using Slots = Indices<Lanes>;

constexpr int max_bins = 1 << 30;

/// A `take` that writes the slots to an array.
template <class Slot>
struct StoreSlots {
  Slot* slots;

  template <class Found>
  LOCKSTEP_INLINE void operator()(int i, Found found) const {
    if constexpr (Found::lanes == 1) {
      slots[i] = found[0];
    } else {
      found.store(slots + i);
    }
  }
};

template <class Rule, class S>
LOCKSTEP_INLINE int slot_of(const Rule& rule, S sample) {
  static_assert(is_sample<S>, "lockstep bins: a sample must be an integer, a float or a double");
  int slot = 0;
  rule.template for_each_slot<1>(&sample, 1, StoreSlots<int>{&slot});
  return slot;
}

}  // namespace detail
}  // namespace lockstep
