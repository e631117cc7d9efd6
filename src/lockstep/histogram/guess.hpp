// A sample's even bin from one product, which on a CPU is quicker than the exact test. It tells
// when it cannot be trusted.
#pragma once

#include <cstdint>

#include <lockstep/core/pack_math.hpp>
#include <lockstep/histogram/slots.hpp>

namespace lockstep::detail {

/// x scale + offset lies above a power of two by x's slot, so its bits hold that in fixed point.
/// The offset includes the greatest error. So the result is never too low, and it can be a slot too
/// high only if its fraction is below twice that error.
template <class T>
class Guess {
 public:
  /// Always in doubt.
  Guess() = default;

  Guess(int bins, double lower, double bins_per_unit) : slot_bits_(bit_length(bins + 1)) {
    const auto origin = static_cast<double>(std::int64_t{1} << slot_bits());
    const double last_place = origin * F::epsilon;
    const Pack<double> lower_place = Pack<double>(lower) * bins_per_unit;
    // In last places, from five roundings of the size of x scale and two of the origin's.
    const double error = 2.5 * (abs(lower_place)[0] + bins + 2) / origin + 1.25;
    const bool fits = sizeof(T) == 8 || (bins_per_unit > 0x1p-60 && bins_per_unit < 0x1p60);
    if (!fits || 2 * error * last_place > max_doubtful_share) return;
    const Word<T> margin = Word<T>{1} << bit_length(static_cast<std::int64_t>(error));
    scale_ = static_cast<T>(bins_per_unit);
    offset_ = static_cast<T>((origin + 1 + margin * last_place - lower_place)[0]);
    all_bins_ = bins * one_slot();
    sure_bits_ = one_slot() - 2 * margin;
  }

  bool is_useful() const { return sure_bits_ != 0; }

  /// Returns whether `bin` is right. A sample outside the range is left in doubt.
  LOCKSTEP_INLINE bool find_bin(Pack<T> x, int& bin) const {
    const auto fixed = static_cast<std::uint64_t>((place(x) - (origin_bits() + one_slot()))[0]);
    if (LOCKSTEP_UNLIKELY(fixed >= static_cast<std::uint64_t>(all_bins_))) return false;
    if (LOCKSTEP_UNLIKELY((fixed & sure_bits_) == 0)) return false;
    bin = static_cast<int>(fixed >> fraction_bits());
    return true;
  }

  /// Returns whether all `slots` are right.
  template <int Lanes>
  LOCKSTEP_INLINE bool find_slots(Pack<T, Lanes> x, Pack<Word<T>, Lanes>& slots) const {
    const Word<T> middle_of_first = origin_bits() + one_slot() / 2;
    const Word<T> middle_of_last = middle_of_first + all_bins_ + one_slot();
    const auto raised = max_leading<Word<T>, Lanes>(place(x), middle_of_first);
    const auto fixed = select(raised > middle_of_last, middle_of_last, raised) - origin_bits();
    slots = fixed >> fraction_bits();
    return !any(((fixed & sure_bits_) == 0) | is_nan(x));
  }

 private:
  using F = Format<T>;
  static constexpr double max_doubtful_share = 0x1p-7;

  static int bit_length(std::uint64_t x) { return 64 - leading_zeros(x); }

  /// A double has room for any slot, and constants spare a user's kernel some registers.
  LOCKSTEP_INLINE int slot_bits() const { return sizeof(T) == 8 ? 31 : slot_bits_; }
  LOCKSTEP_INLINE int fraction_bits() const { return F::fraction_bits - slot_bits(); }
  LOCKSTEP_INLINE Word<T> one_slot() const { return Word<T>{1} << fraction_bits(); }
  LOCKSTEP_INLINE Word<T> origin_bits() const { return F::one + slot_bits() * F::min_normal; }

  /// The error allows for a compiler that fuses this, and for one that does not.
  template <int Lanes>
  LOCKSTEP_INLINE Pack<Word<T>, Lanes> place(Pack<T, Lanes> x) const {
    return Pack<T, Lanes>::wrap(rounded::opaque(x.native * scale_ + offset_)).bits();
  }

  T scale_ = 0;
  T offset_ = 0;
  /// The number of bins, in fixed point.
  Word<T> all_bins_ = 0;
  /// Those bits of the fraction that are worth twice the error or more.
  Word<T> sure_bits_ = 0;
  int slot_bits_ = 0;
};

}  // namespace lockstep::detail
