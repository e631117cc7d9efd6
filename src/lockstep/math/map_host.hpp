// Applies a function of packs to a range of elements on one CPU core.
#pragma once

#include <algorithm>
#include <utility>

#include <lockstep/core/pack.hpp>
#include <lockstep/math/operands.hpp>

namespace lockstep::detail {

/// `count` is a multiple of the pack's width.
template <class F, class T, class... Input>
__attribute__((noinline)) void map_packs(Index count, T* output, const Input*... input) {
  using P = HostPack<T>;
  for (Index i = 0; i < count; i += P::lanes) F{}(P::load(input + i)...).store(output + i);
}

/// Gathers elements of any layout into whole packs.
template <class F, class T, int Inputs, std::size_t... I>
void map_buffered(const Operands<T, Inputs>& operands, Index begin, Index end,
                  std::index_sequence<I...> /*inputs*/) {
  constexpr Index capacity = 256;
  alignas(64) T buffers[Inputs][capacity];
  for (; begin < end; begin += capacity) {
    const Index count = smaller(capacity, end - begin);
    struct {
      T* output;
      Index length;
    } runs[capacity];
    int run_count = 0;
    for (Index done = 0; done < count; done += runs[run_count++].length) {
      Index offsets[Inputs + 1];
      const Index first = operands.locate(begin + done, offsets);
      const Index length = smaller(operands.extents[0] - first, count - done);
      for (int input = 0; input < Inputs; ++input) {
        const T* from = operands.inputs[input] + offsets[input];
        const Index stride = operands.strides[0][input];
        for (Index i = 0; i < length; ++i) buffers[input][done + i] = from[i * stride];
      }
      runs[run_count] = {operands.output + offsets[Inputs], length};
    }

    const Index padded = divide_up<Index>(count, host_lanes<T>) * host_lanes<T>;
    for (auto& buffer : buffers) std::fill(buffer + count, buffer + padded, buffer[0]);
    map_packs<F>(padded, buffers[0], static_cast<const T*>(buffers[I])...);

    const T* result = buffers[0];
    const Index stride = operands.strides[0][Inputs];
    for (int run = 0; run < run_count; ++run) {
      for (Index i = 0; i < runs[run].length; ++i) runs[run].output[i * stride] = *result++;
    }
  }
}

template <class F, class T, int Inputs, std::size_t... I>
void map_on_host(const Operands<T, Inputs>& operands, Index begin, Index end,
                 std::index_sequence<I...> inputs) {
  if (operands.is_contiguous()) {
    const Index whole = (end - begin) / host_lanes<T> * host_lanes<T>;
    map_packs<F>(whole, operands.output + begin, operands.inputs[I] + begin...);
    begin += whole;
  }
  if (begin < end) map_buffered<F>(operands, begin, end, inputs);
}

}  // namespace lockstep::detail
