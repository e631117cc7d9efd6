// The caller's bins, in one dimension or two, and the tallies, as slots.
#pragma once

#include <lockstep/core/strided.hpp>
#include <lockstep/histogram/slots.hpp>

namespace lockstep::detail {

template <class Bin, class Tally>
class Destination {
 public:
  /// The data of `tallies` is null if the caller wants none.
  Destination(const Strided<Bin, 2>& bins, const Strided<Tally, 1>& tallies)
      : bins_(bins), tallies_(tallies), count_(bins.size()) {
    if (bins.extents[1] == 1) {
      step_ = bins.strides[0];
    } else if (bins.strides[0] == bins.extents[1] * bins.strides[1]) {
      step_ = bins.strides[1];
    }
  }

  /// Calls f(slot, its element), if the caller wants that.
  template <class F>
  LOCKSTEP_INLINE void with(int slot, const F& f) const {
    if (LOCKSTEP_LIKELY(slot >= 1 && slot <= count_)) {
      const auto columns = static_cast<int>(bins_.extents[1]);
      f(slot, LOCKSTEP_LIKELY(step_ != 0) ? bins_.data[(slot - 1) * step_]
                                          : bins_((slot - 1) / columns, (slot - 1) % columns));
    } else if (tallies_.data != nullptr && slot != count_ + masked_slot) {
      f(slot, tallies_(slot == 0 ? 0 : slot - count_));
    }
  }

  /// The same for a range of slots. Bins without gaps get a loop that vectorizes.
  template <class F>
  void with_each(Index begin, Index end, const F& f) const {
    for (Index slot = begin; slot < end; ++slot) {
      if (step_ == 1 && slot >= 1) {
        Bin* bins = bins_.data;
        for (const Index stop = smaller(end - 1, count_ + 1); slot < stop; ++slot)
          f(slot, bins[slot - 1]);
      }
      with(static_cast<int>(slot), f);
    }
  }

 private:
  Strided<Bin, 2> bins_;
  Strided<Tally, 1> tallies_;
  Index count_;
  /// From a bin to the next in row order, or 0 if that varies.
  Index step_ = 0;
};

template <class Bin, class Tally, class Write>
struct WriteSlot {
  Destination<Bin, Tally> destination;
  Write write;

  LOCKSTEP_INLINE void operator()(Index slot) const {
    destination.with(static_cast<int>(slot), write);
  }
};

/// Calls write(slot, its element) for the first `slots`.
template <class Exec, class Bin, class Tally, class Write>
void write_slots(const Exec& exec, const char* label, Index slots,
                 const Destination<Bin, Tally>& destination, const Write& write) {
  if constexpr (is_host<Exec>) {
    for_each_chunk(exec, label, slots, 4096,
                   [=](Index begin, Index end) { destination.with_each(begin, end, write); });
  } else {
    for_each_index(exec, label, slots, WriteSlot<Bin, Tally, Write>{destination, write});
  }
}

}  // namespace lockstep::detail
