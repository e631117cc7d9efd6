// Sums of weights that do not depend on their order. A first pass finds the largest exponent in
// each bin. A second adds the weights as 128-bit integers, of which the largest fills 84 bits.
#pragma once

#include <cstdint>

#include <lockstep/core/atomics.hpp>
#include <lockstep/core/scratch.hpp>
#include <lockstep/histogram/exact.hpp>
#include <lockstep/histogram/scatter.hpp>

namespace lockstep::detail {

constexpr int weight_bits = 84;
constexpr Index max_weighted_samples = Index{1} << (127 - weight_bits);

/// A bin's scale is the least of -(exponent_offset + e) with |weight| < 2^e, or 0 while it is
/// empty.
constexpr int exponent_offset = 1075;

template <class W>
struct ScaleMerger {
  using Cell = int;
  Pixels<W> weights;
  int* scales;

  LOCKSTEP_INLINE Cell value(Index i, int /*slot*/) const {
    return -(exponent_offset + top_exponent(exact(flat(weights, i))));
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

template <class W>
struct SumMerger {
  using Cell = Uint128;
  Pixels<W> weights;
  const int* scales;
  Uint128* sums;

  LOCKSTEP_INLINE Cell value(Index i, int slot) const {
    const W given = flat(weights, i);
    const Exact weight = exact(given);
    const int shift = weight.exponent - unit_exponent(scales[slot]);
    if constexpr (is_real<W>) {
      if (LOCKSTEP_UNLIKELY(is_beyond_finite(scales[slot]))) {
        const Cell up = 1;
        const Cell down = up << 64;
        if (is_nan(Pack<W>(given))[0]) return up + down;
        return is_finite(Pack<W>(given))[0] ? 0 : weight.negative ? down : up;
      }
      // One product is quicker than a long shift and a change of sign.
      if (LOCKSTEP_LIKELY(shift >= 0 && shift < 63)) {
        const std::int64_t sign = weight.negative ? -1 : 0;
        const std::int64_t significand =
            (static_cast<std::int64_t>(weight.significand) ^ sign) - sign;
        return static_cast<Cell>(Int128{significand} * (std::int64_t{1} << shift));
      }
    }
    const Cell size = shift >= 0 ? Cell{weight.significand} << (shift & 127)
                                 : Cell{shift > -64 ? weight.significand >> -shift : 0};
    return weight.negative ? 0 - size : size;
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
struct WriteSums {
  const int* scales;
  const Uint128* sums;
  Destination<T, T> destination;
  bool accumulate;

  LOCKSTEP_INLINE void operator()(Index slot) const {
    Pack<T> sum = round_sum<T>(sums[slot], unit_exponent(scales[slot]));
    if (is_beyond_finite(scales[slot])) {
      const bool up = static_cast<std::uint64_t>(sums[slot]) != 0;
      const bool down = sums[slot] >> 64 != 0;
      sum = up && down ? quiet_nan<Pack<T>>()
                       : flip_sign(infinity<Pack<T>>(), down ? Word<T>{Format<T>::sign_mask} : 0);
    }
    destination.with(static_cast<int>(slot),
                     [&](T& total) { total = (accumulate ? sum + total : sum)[0]; });
  }
};

struct ClearSums {
  int* scales;
  Uint128* sums;

  LOCKSTEP_INLINE void operator()(Index slot) const {
    scales[slot] = 0;
    sums[slot] = 0;
  }
};

constexpr std::size_t bytes_a_sum = sizeof(Uint128) + sizeof(int);

#ifdef KOKKOS_ENABLE_CUDA
/// All steps, in shared memory.
template <class Source, class W, class T>
struct SumInOneBlock {
  static constexpr int threads = scatter_threads;
  static constexpr int min_resident_blocks = 1;
  Source source;
  Pixels<W> weights;
  Destination<T, T> destination;
  bool accumulate;

  LOCKSTEP_DEVICE_INLINE void operator()() const {
    const int slots = source.slots();
    Uint128* sums = Block::shared<Uint128>();
    int* scales = reinterpret_cast<int*>(sums + slots);
    for_each_in_block(slots, ClearSums{scales, sums});
    publish_in_block(source, ScaleMerger<W>{weights, scales});
    publish_in_block(source, SumMerger<W>{weights, scales, sums});
    for_each_in_block(slots, WriteSums<T>{scales, sums, destination, accumulate});
  }
};
#endif

struct ShareWithNone {
  template <class Exec, class Cell>
  void operator()(const Exec& /*exec*/, Cell* /*cells*/, Index /*count*/) const {}
};

/// After each pass, share(exec, cells, count) may merge the cells with those of other processes.
template <class Exec, class Source, class W, class T, class Share = ShareWithNone>
void sum_weights(const Exec& exec, const Source& source, const Pixels<W>& weights,
                 const Destination<T, T>& destination, bool accumulate, const Share& share = {}) {
  const Index slots = source.slots();
  const std::size_t bytes = slots * bytes_a_sum;
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (is_cuda<Exec> && std::is_same_v<Share, ShareWithNone>) {
    if (suits_one_block(source) && bytes <= max_shared_bytes(exec)) {
      return launch_blocks(exec, "lockstep::weighted_histogram::add", 1, bytes,
                           SumInOneBlock<Source, W, T>{source, weights, destination, accumulate});
    }
  }
#endif
  const Scratch memory = allocate_scratch(exec, "lockstep::weighted_histogram::sums", bytes);
  auto* sums = reinterpret_cast<Uint128*>(memory.get());
  int* scales = reinterpret_cast<int*>(sums + slots);
  for_each_index(exec, "lockstep::weighted_histogram::clear", slots, ClearSums{scales, sums});
  scatter(exec, "lockstep::weighted_histogram::find_scales", source,
          ScaleMerger<W>{weights, scales});
  share(exec, scales, slots);
  scatter(exec, "lockstep::weighted_histogram::add", source, SumMerger<W>{weights, scales, sums});
  share(exec, sums, slots);
  for_each_index(exec, "lockstep::weighted_histogram::round", slots,
                 WriteSums<T>{scales, sums, destination, accumulate});
}

}  // namespace lockstep::detail
