// Where the slots of a histogram with any kind of bins, in one dimension or two, come from. A
// source has size(), slot(i), and for a CPU find(first, count, slots), for a block of pixels.
#pragma once

#include <lockstep/histogram/block_slots.hpp>

namespace lockstep::detail {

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

  LOCKSTEP_INLINE int slot(Index i) const { return slot_of(rule, flat(samples, i)); }

  void find(Index first, int count, int* slots) const {
    alignas(64) S buffer[host_block];
    find_slots(rule, contiguous_block(samples, 0, first, count, buffer), count, slots);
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

  LOCKSTEP_INLINE int slot(Index i) const { return join(x.slot(i), x.bins(), y.slot(i), y.bins()); }

  void find(Index first, int count, int* slots) const {
    alignas(64) int second[host_block];
    x.find(first, count, slots);
    y.find(first, count, second);
    const int rows = x.bins();
    const int columns = y.bins();
    for (int i = 0; i < count; ++i) slots[i] = join(slots[i], rows, second[i], columns);
  }

  /// Without a branch, so that it vectorizes.
  static LOCKSTEP_INLINE int join(int row, int rows, int column, int columns) {
    const int all = rows * columns;
    const int beyond = larger(row - rows, column - columns);
    const int inside = (smaller(row, rows) - 1) * columns + smaller(column, columns);
    const int unless_below = beyond > 0 ? all + beyond : inside;
    const int if_below = beyond == nan_slot ? all + nan_slot : 0;
    return smaller(row, column) == 0 ? if_below : unless_below;
  }
};

template <class Axes>
struct Masked {
  Axes axes;
  PixelMask mask;

  LOCKSTEP_INLINE Index size() const { return axes.size(); }
  LOCKSTEP_INLINE int slots() const { return axes.bins() + extra_slots; }

  LOCKSTEP_INLINE int slot(Index i) const {
    const int found = axes.slot(i);
    return mask.data == nullptr || flat(mask, i) != 0 ? found : axes.bins() + masked_slot;
  }

  void find(Index first, int count, int* found) const {
    axes.find(first, count, found);
    if (mask.data != nullptr) mask_slots(mask, first, count, axes.bins() + masked_slot, found);
  }
};

}  // namespace lockstep::detail
