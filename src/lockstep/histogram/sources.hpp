// Where the slots of a histogram with any kind of bins, in one dimension or two, come from. A
// source has size(), bins(), and find<Lanes>(first, count, slots) for at most a block of pixels.
#pragma once

#include <lockstep/histogram/pixels.hpp>
#include <lockstep/histogram/slots.hpp>

namespace lockstep::detail {

/// With one lane a block is one pixel.
template <int Lanes>
constexpr int source_block = Lanes == 1 ? 1 : host_block;

template <int Lanes>
using SlotWord = typename Slots<Lanes>::value_type;

template <class S, class Rule>
struct Axis {
  Pixels<S> samples;
  Rule rule;

  LOCKSTEP_INLINE Index size() const { return samples.size(); }
  LOCKSTEP_INLINE int bins() const { return rule.bins(); }

  template <class... Others>
  void simplify_with(Others&... others) {
    simplify(samples, others...);
  }

  LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
  template <int Lanes>
  LOCKSTEP_INLINE void find(Index first, [[maybe_unused]] int count, SlotWord<Lanes>* slots) const {
    if constexpr (Lanes == 1) {
      *slots = slot_of(rule, flat(samples, first));
    } else {
      alignas(64) S buffer[host_block];
      const Rule copy = rule;
      copy.template for_each_slot<Lanes>(contiguous_block(samples, 0, first, count, buffer), count,
                                         StoreSlots<SlotWord<Lanes>>{slots});
    }
  }
};

/// Bin (i, j) is number i y.bins() + j. A pair is NaN if either is, or else below if either is.
template <class X, class Y>
struct JointAxes {
  X x;
  Y y;

  LOCKSTEP_INLINE Index size() const { return x.size(); }
  LOCKSTEP_INLINE int bins() const { return x.bins() * y.bins(); }

  template <class... Others>
  void simplify_with(Others&... others) {
    simplify(x.samples, y.samples, others...);
  }

  template <int Lanes>
  LOCKSTEP_INLINE void find(Index first, int count, SlotWord<Lanes>* slots) const {
    SlotWord<Lanes> second[source_block<Lanes>];
    x.template find<Lanes>(first, count, slots);
    y.template find<Lanes>(first, count, second);
    const int rows = x.bins();
    const int columns = y.bins();
    for (int i = 0; i < count; ++i) {
      const auto row = slots[i];
      const auto column = second[i];
      const bool is_nan = row == rows + nan_slot || column == columns + nan_slot;
      const auto inside_or_above = row > rows || column > columns ? rows * columns + above_slot
                                                                  : (row - 1) * columns + column;
      slots[i] = is_nan ? rows * columns + nan_slot : row == 0 || column == 0 ? 0 : inside_or_above;
    }
  }
};

template <class Axes>
struct Masked {
  Axes axes;
  PixelMask mask;

  LOCKSTEP_INLINE Index size() const { return axes.size(); }
  LOCKSTEP_INLINE int slots() const { return axes.bins() + extra_slots; }

  template <int Lanes>
  LOCKSTEP_INLINE void find(Index first, int count, SlotWord<Lanes>* found) const {
    axes.template find<Lanes>(first, count, found);
    if (mask.data == nullptr) return;
    for (int i = 0; i < count; ++i)
      found[i] = flat(mask, first + i) != 0 ? found[i] : axes.bins() + masked_slot;
  }
};

/// The caller's bins, in one dimension or two, and the tallies if their data is not null.
template <class Bin, class Tally>
struct Destination {
  Strided<Bin, 2> bins;
  Strided<Tally, 1> tallies;

  /// Calls f(the slot's element), if the caller wants it.
  template <class F>
  LOCKSTEP_INLINE void with(int slot, const F& f) const {
    const auto count = static_cast<int>(bins.size());
    const auto columns = static_cast<int>(bins.extents[1]);
    if (slot >= 1 && slot <= count) {
      const bool is_by_rows = columns == 1 || bins.strides[0] == columns * bins.strides[1];
      const Index step = columns == 1 ? bins.strides[0] : bins.strides[1];
      f(is_by_rows ? bins.data[(slot - 1) * step]
                   : bins((slot - 1) / columns, (slot - 1) % columns));
    } else if (tallies.data != nullptr && slot != count + masked_slot) {
      f(tallies(slot == 0 ? 0 : slot - count));
    }
  }
};

}  // namespace lockstep::detail
