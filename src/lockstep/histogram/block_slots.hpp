// On a CPU: the slots of a block of samples. Both arrays reach up to a whole pack.
#pragma once

#include <cstdint>
#include <type_traits>

#include <lockstep/core/lane_group.hpp>
#include <lockstep/histogram/even_rule.hpp>
#include <lockstep/histogram/pixels.hpp>

namespace lockstep::detail {

template <class S>
__attribute__((noinline)) void find_exact_slots(const EvenRule& rule, const S* samples, int size,
                                                int* __restrict slots) {
  constexpr int lanes = host_lanes<double>;
  alignas(64) std::int64_t wide[host_block];
  rule.for_each_slot<lanes>(samples, size, StoreSlots<std::int64_t>{wide});
  for (int i = 0; i < size; ++i) slots[i] = static_cast<int>(wide[i]);
}

template <class S>
const float* as_floats(const S* __restrict samples, [[maybe_unused]] int size,
                       [[maybe_unused]] float* __restrict buffer) {
  if constexpr (std::is_same_v<S, float>) {
    return samples;
  } else {
    for (int i = 0; i < size; ++i) buffer[i] = static_cast<float>(samples[i]);
    return buffer;
  }
}

/// Guesses in float, and tests exactly where in doubt. Returns false if that is too often.
template <class S>
bool find_slots_by_guess(const EvenRule& rule, const S* samples, int size, int* slots) {
  using Floats = HostPack<float>;
  constexpr int lanes = Floats::lanes;
  constexpr int max_doubts = 6;
  const Guess<float> guess = rule.coarse_guess();
  if (!guess.is_useful()) return false;
  alignas(64) float buffer[host_block];
  const float* floats = as_floats(samples, divide_up(size, lanes) * lanes, buffer);
  int doubtful[max_doubts];
  int doubts = 0;
  for (int i = 0; i < size; i += lanes) {
    prefetch(samples + i + host_block);
    Pack<std::int32_t, lanes> found;
    const bool is_sure =
        guess.find_slots(Floats::wrap(rounded::opaque(Floats::load(floats + i).native)), found);
    found.store(slots + i);
    if (LOCKSTEP_LIKELY(is_sure)) continue;
    if (doubts == max_doubts) return false;
    doubtful[doubts++] = i;
  }
  for (int k = 0; k < doubts; ++k)
    find_exact_slots(rule, samples + doubtful[k], lanes, slots + doubtful[k]);
  return true;
}

template <class S>
void find_slots(const EvenRule& rule, const S* samples, int size, int* slots) {
  if (!find_slots_by_guess(rule, samples, size, slots))
    find_exact_slots(rule, samples, size, slots);
}

/// For any other rule. It is a copy, since the slots could alias the original.
template <class Rule, class S>
void find_slots(const Rule rule, const S* samples, int size, int* slots) {
  rule.template for_each_slot<1>(samples, size, StoreSlots<int>{slots});
}

}  // namespace lockstep::detail
