// On a CPU: sums of weights in one pass. If all weights fit into one window of `weight_bits` bits,
// fixed point drops nothing, so any exact sum has the same bits. Each weight is then split into two
// doubles that are short enough to add up without rounding.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

#include <lockstep/core/extended.hpp>
#include <lockstep/core/reduce.hpp>
#include <lockstep/histogram/fixed_sums.hpp>
#include <lockstep/histogram/sources.hpp>

namespace lockstep::detail {

/// The leading 32 bits of the least and the greatest magnitude that is not zero.
template <class W>
struct FindMagnitudes {
  using AsReal = std::conditional_t<std::is_same_v<W, float>, float, double>;
  Pixels<W> weights;

  struct Result {
    /// Less one, which makes that of zero the greatest.
    std::uint32_t least = ~0U;
    std::uint32_t greatest = 0;

    void merge(Result other) {
      least = smaller(least, other.least);
      greatest = larger(greatest, other.greatest);
    }
  };

  Result of_chunk(Index begin, Index end) const {
    Result result;
    for_each_block(begin, end, [&](Index first, int count) {
      W buffer[host_block];
      const W* block = contiguous_block(weights, 0, first, count, buffer);
      for (int i = 0; i < count; ++i) {
        const auto bits = bit_cast<Word<AsReal>>(static_cast<AsReal>(block[i]));
        auto leading = static_cast<std::uint32_t>(bits >> (Format<AsReal>::width - 32)) & ~0U >> 1;
        if constexpr (sizeof(AsReal) == 8) leading |= smaller(static_cast<std::uint32_t>(bits), 1U);
        result.merge({leading - 1, leading});
      }
    });
    return result;
  }

  /// The exponent of such a number's last place.
  static int last_place(std::uint32_t leading) {
    return exact(
               bit_cast<AsReal>(static_cast<Word<AsReal>>(leading) << (Format<AsReal>::width - 32)))
        .exponent;
  }
};

struct Split {
  /// All weights are less than 2^top in magnitude.
  int top = 0;
  /// Adding and subtracting it leaves a weight's high part.
  double shift = 0;
  /// How many parts add up without rounding. Negative if the weights do not suit.
  Index capacity = -1;
};

template <class Exec, class W>
Split plan_split(const Exec& exec, const Pixels<W>& weights) {
  using Find = FindMagnitudes<W>;
  const auto found = reduce(exec, "lockstep::weighted_histogram::find_magnitudes", weights.size(),
                            1 << 15, Find{weights});
  const int top =
      Find::last_place(found.greatest) + Format<typename Find::AsReal>::fraction_bits + 1;
  const int bottom = is_real<W> ? Find::last_place(found.least + 1) : smaller(top - 1, 0);
  // No sum may overflow, and an integer must fit into a double.
  if (top - bottom > weight_bits || top > (is_real<W> ? 960 : 53)) return {};
  const int bits_a_part = larger(divide_up(top - bottom, 2), 2);
  const int cut = bottom + bits_a_part;
  return {top, std::ldexp(integer_shift<double>, cut), Index{1} << (53 - bits_a_part)};
}

template <class W>
void add_split_block(const W* weights, const int* slots, int count, double shift,
                     TwoDoubles* cells) {
  constexpr int lanes = host_lanes<double>;
  for (int i = 0; i < count; i += lanes) {
    prefetch(weights + i + host_block);
    const auto weight = load_as_double<lanes>(weights + i);
    const auto high = (weight + shift) - shift;
    const auto low = weight - high;
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < lanes; ++lane) {
      TwoDoubles& cell = cells[slots[i + lane]];
      cell = {cell.high + high[lane], cell.low + low[lane]};
    }
  }
}

/// Sets each cell to the sum of its weights from `begin` to `end`.
template <class Source, class W>
__attribute__((noinline)) void add_split(const Source& source, const Pixels<W>& weights,
                                         Split split, Index begin, Index end, TwoDoubles* cells) {
  memset(cells, 0, source.slots() * sizeof *cells);
  for_each_block(begin, end, [&](Index first, int count) {
    alignas(64) int slots[host_block];
    alignas(64) W buffer[host_block];
    source.find(first, count, slots);
    const W* block = contiguous_block(weights, 0, first, count, buffer);
    // Up to a whole pack the weights are zero.
    for (int i = count; i % host_lanes<double> != 0; ++i) slots[i] = 0;
    add_split_block(block, slots, count, split.shift, cells);
  });
}

/// For any number of weights. The sums all have the scale of `split.top`.
template <class Source, class W>
void add_split_to_fixed(const Source& source, const Pixels<W>& weights, Split split, Index begin,
                        Index end, Uint128* sums, bool is_shared) {
  const SumMerger<W> merger{weights, nullptr, sums};
  const int unit = unit_exponent(scale_below(split.top));
  std::vector<TwoDoubles> cells(source.slots());
  for (Index first = begin; first < end; first += split.capacity) {
    add_split(source, weights, split, first, smaller(first + split.capacity, end), cells.data());
    for (int slot = 0; slot < source.slots(); ++slot) {
      const TwoDoubles cell = cells[slot];
      merger.publish(slot, in_units(exact(cell.high), unit) + in_units(exact(cell.low), unit),
                     is_shared);
    }
  }
}

template <class T>
struct RoundSplitSums {
  const TwoDoubles* cells;

  LOCKSTEP_INLINE T operator()(Index slot) const {
    const TwoDoubles cell = cells[slot];
    if constexpr (std::is_same_v<T, double>) {
      return cell.high + cell.low;
    } else {
      // Rounded to odd first, the sum rounds to float as if only once.
      const auto sum = exact_sum<Pack<double>>(cell.high, cell.low);
      auto bits = sum.high.bits();
      if (!is_zero(sum.low)[0]) bits = (bits - ((bits ^ sum.low.bits()) >> 63)) | 1;
      return rounded::narrow(Pack<double>::from_bits(bits)[0]);
    }
  }
};

}  // namespace lockstep::detail
