// Applies a function of packs to a range of elements on one CPU core.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include <lockstep/math/map_packs.hpp>
#include <lockstep/math/operands.hpp>

namespace lockstep::detail {
inline namespace LOCKSTEP_ISA {

/// A block of elements of any layout, gathered into whole packs.
template <class Ops>
class Gathered {
 public:
  using T = typename Ops::Input;
  static constexpr Index capacity = 256;

  alignas(64) T inputs[Ops::input_count][capacity];
  alignas(64) typename Ops::Output outputs[Ops::output_count][capacity];

  /// Returns the count with padding.
  __attribute__((noinline)) Index gather(const Ops& operands, Index begin, Index count) {
    run_count_ = 0;
    for (Index done = 0; done < count; done += runs_[run_count_++].length) {
      Run& run = runs_[run_count_];
      run.length =
          smaller(operands.extents[0] - operands.locate(begin + done, run.offsets), count - done);
      for (int input = 0; input < Ops::input_count; ++input) {
        const bool is_constant = operands.inputs[input] == nullptr;
        const T* from =
            is_constant ? &operands.constants[input] : operands.inputs[input] + run.offsets[input];
        copy(from, is_constant ? 0 : operands.strides[0][input], inputs[input] + done, 1,
             run.length);
      }
    }
    const Index padded = divide_up<Index>(count, host_lanes<T>) * host_lanes<T>;
    for (auto& input : inputs) std::fill(input + count, input + padded, input[0]);
    return padded;
  }

  __attribute__((noinline)) void scatter(const Ops& operands) const {
    for (int output = 0; output < Ops::output_count; ++output) {
      const int operand = Ops::input_count + output;
      const auto* from = outputs[output];
      for (const Run* run = runs_; run != runs_ + run_count_; from += run++->length) {
        copy(from, 1, operands.outputs[output] + run->offsets[operand],
             operands.strides[0][operand], run->length);
      }
    }
  }

 private:
  /// Neighbours in dimension 0.
  struct Run {
    Index offsets[Ops::count];
    Index length;
  };

  template <class U>
  static void copy(const U* from, Index from_stride, U* to, Index to_stride, Index length) {
    for (Index i = 0; i < length; ++i) to[i * to_stride] = from[i * from_stride];
  }

  Run runs_[capacity];
  int run_count_ = 0;
};

/// More than one core's share of any cache.
constexpr Index uncached_bytes = Index{16} << 20;

inline bool is_pack_aligned(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) % LOCKSTEP_VECTOR_BYTES == 0;
}

template <class F, class Ops, std::size_t... I>
void map_on_host(const F& f, const Ops& operands, Index begin, Index end,
                 std::index_sequence<I...> /*inputs*/) {
  using T = typename Ops::Input;
  using Out = typename Ops::Output;
  constexpr int last_output = Ops::output_count - 1;
  Gathered<Ops> block;
  if (operands.is_contiguous()) {
    const auto stream = [&](int input) {
      if (operands.inputs[input] != nullptr) return Stream<T>{operands.inputs[input] + begin, -1};
      std::fill_n(block.inputs[input], host_lanes<T>, operands.constants[input]);
      return Stream<T>{block.inputs[input], 0};
    };
    const Index whole = (end - begin) / host_lanes<T> * host_lanes<T>;
    Sink<Out> sink{operands.outputs[0] + begin, operands.outputs[last_output] + begin};
    // Past the cache, a CPU may be slow to take parts of lines for two outputs in turn.
    constexpr bool may_bypass = Ops::output_count == 1 || is_avx512<T, host_lanes<T>>;
    sink.is_past_cache = may_bypass && whole >= uncached_bytes / Index{sizeof(T)} &&
                         is_pack_aligned(sink.first) && is_pack_aligned(sink.second);
    map_packs(f, whole, sink, stream(I)...);
    begin += whole;
  }
  for (; begin < end; begin += block.capacity) {
    const Index count = block.gather(operands, begin, smaller(block.capacity, end - begin));
    map_packs(f, count, Sink<Out>{block.outputs[0], block.outputs[last_output]},
              Stream<T>{block.inputs[I], -1}...);
    block.scatter(operands);
  }
}

}  // namespace LOCKSTEP_ISA
}  // namespace lockstep::detail
