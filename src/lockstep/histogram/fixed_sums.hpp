// Sums of weights that do not depend on their order. A first pass finds the largest exponent in
// each bin. A second adds the weights as 128-bit integers, of which the largest fills 84 bits.
#pragma once

#include <cstdint>

#include <lockstep/core/atomics.hpp>
#include <lockstep/core/pack_math.hpp>
#include <lockstep/histogram/exact.hpp>
#include <lockstep/histogram/pixels.hpp>

namespace lockstep::detail {

constexpr int weight_bits = 84;
constexpr Index max_weighted_samples = Index{1} << (127 - weight_bits);

/// A bin's scale is the least of -(exponent_offset + e) with |weight| < 2^e, or 0 while it is
/// empty.
constexpr int exponent_offset = 1075;

LOCKSTEP_INLINE int scale_below(int top) { return -(exponent_offset + top); }

template <class W>
struct ScaleMerger {
  using Cell = int;
  Pixels<W> weights;
  int* scales;

  LOCKSTEP_INLINE Cell value(Index i, int /*slot*/) const {
    return scale_below(top_exponent(exact(flat(weights, i))));
  }
  static LOCKSTEP_INLINE void merge(Cell& cell, Cell more) { cell = smaller(cell, more); }
  static LOCKSTEP_INLINE void merge_shared(Cell* cell, Cell more) { lower_to(cell, more); }
  LOCKSTEP_INLINE void publish(int slot, Cell cell, bool is_shared) const {
    is_shared ? merge_shared(scales + slot, cell) : merge(scales[slot], cell);
  }
};

/// The exponent of the unit in which a bin's weights are added.
LOCKSTEP_INLINE int unit_exponent(int scale) { return -scale - exponent_offset - weight_bits; }

/// In a bin with a weight that is not finite, the halves of the sum count upward and downward ones.
/// NaN is both.
LOCKSTEP_INLINE bool is_beyond_finite(int scale) { return -scale - exponent_offset > 1024; }

/// In two's complement, and rounded toward zero.
LOCKSTEP_INLINE Uint128 in_units(Exact x, int exponent_of_unit) {
  const int shift = x.exponent - exponent_of_unit;
  const Uint128 size = shift >= 0 ? Uint128{x.significand} << (shift & 127)
                                  : Uint128{shift > -64 ? x.significand >> -shift : 0};
  return x.negative ? 0 - size : size;
}

template <class W>
struct SumMerger {
  using Cell = Uint128;
  Pixels<W> weights;
  const int* scales;
  Uint128* sums;

  LOCKSTEP_INLINE Cell value(Index i, int slot) const {
    const W given = flat(weights, i);
    const Exact weight = exact(given);
    const int unit = unit_exponent(scales[slot]);
    if constexpr (is_real<W>) {
      if (LOCKSTEP_UNLIKELY(is_beyond_finite(scales[slot]))) {
        const Cell up = 1;
        const Cell down = up << 64;
        if (is_nan(Pack<W>(given))[0]) return up + down;
        return is_finite(Pack<W>(given))[0] ? 0 : weight.negative ? down : up;
      }
      // One product is quicker than a long shift and a change of sign.
      const int shift = weight.exponent - unit;
      if (LOCKSTEP_LIKELY(shift >= 0 && shift < 63)) {
        const std::int64_t sign = weight.negative ? -1 : 0;
        const std::int64_t significand =
            (static_cast<std::int64_t>(weight.significand) ^ sign) - sign;
        return static_cast<Cell>(Int128{significand} * (std::int64_t{1} << shift));
      }
    }
    return in_units(weight, unit);
  }
  static LOCKSTEP_INLINE void merge(Cell& cell, Cell more) { cell += more; }
  static LOCKSTEP_INLINE void merge_shared(Cell* cell, Cell more) { atomic_add(cell, more); }
  LOCKSTEP_INLINE void publish(int slot, Cell cell, bool is_shared) const {
    is_shared ? merge_shared(sums + slot, cell) : merge(sums[slot], cell);
  }
};

/// The nearest T to sum 2^exponent, where sum is in two's complement. Ties go to even.
template <class T>
LOCKSTEP_INLINE T round_sum(Uint128 sum, int exponent) {
  using F = Format<T>;
  const bool negative = sum >> 127 != 0;
  const Uint128 size = negative ? 0 - sum : sum;
  if (size == 0) return 0;
  const int length = 128 - leading_zeros(size);
  const int last_place = larger(exponent + length - 1, 1 - F::bias) - F::fraction_bits;
  const int dropped = last_place - exponent;
  Uint128 kept = 0;
  if (dropped <= 0) {
    kept = size << -dropped;
  } else if (dropped <= length) {
    kept = (size + (Uint128{1} << (dropped - 1)) - 1 + (size >> dropped & 1)) >> dropped;
  }
  // The significand's leading bit raises the exponent field by one, and a carry by another.
  const Uint128 bits =
      (static_cast<Uint128>(last_place + F::fraction_bits + F::bias - 1) << F::fraction_bits) +
      kept;
  const auto finite_or_infinite = static_cast<Word<T>>(smaller<Uint128>(bits, F::infinity));
  return bit_cast<T>(negative ? finite_or_infinite | F::sign_mask : finite_or_infinite);
}

template <class T>
struct RoundSums {
  const int* scales;
  const Uint128* sums;

  LOCKSTEP_INLINE T operator()(Index slot) const {
    if (LOCKSTEP_LIKELY(!is_beyond_finite(scales[slot])))
      return round_sum<T>(sums[slot], unit_exponent(scales[slot]));
    const bool up = static_cast<std::uint64_t>(sums[slot]) != 0;
    const bool down = sums[slot] >> 64 != 0;
    return up && down ? quiet_nan<Pack<T>>()[0]
                      : flip_sign(infinity<Pack<T>>(), down ? Word<T>{Format<T>::sign_mask} : 0)[0];
  }
};

struct ClearSums {
  int* scales;
  Uint128* sums;
  int scale = 0;

  LOCKSTEP_INLINE void operator()(Index slot) const {
    scales[slot] = scale;
    sums[slot] = 0;
  }
};

}  // namespace lockstep::detail
