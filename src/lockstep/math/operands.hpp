// The canonical form of an elementwise call's Views.
#pragma once

#include <lockstep/core/overlap.hpp>
#include <lockstep/core/strided.hpp>

namespace lockstep::detail {

/// Dimensions are merged where possible and ordered by the output's strides, fastest first.
template <class T, int Inputs>
struct Operands {
  T* output;
  const T* inputs[Inputs];
  Index size;
  int rank;
  Index extents[max_rank];
  /// By dimension, then operand: the inputs, and the output last.
  Index strides[max_rank][Inputs + 1];

  LOCKSTEP_INLINE bool is_contiguous() const {
    bool unit = rank == 1;
    for (const Index stride : strides[0]) unit = unit && stride == 1;
    return unit;
  }

  /// Sets where element `flat` lies in each operand, and returns its index in dimension 0.
  LOCKSTEP_INLINE Index locate(Index flat, Index (&offsets)[Inputs + 1]) const {
    for (Index& offset : offsets) offset = 0;
    Index first = 0;
    for (int d = 0; d < rank; ++d) {
      Index index = flat;
      if (d + 1 < rank) {
        flat /= extents[d];
        index -= flat * extents[d];
      }
      if (d == 0) first = index;
      for (int operand = 0; operand <= Inputs; ++operand) {
        offsets[operand] += index * strides[d][operand];
      }
    }
    return first;
  }
};

/// The Views have equal extents.
template <class Output, class... Input>
auto make_operands(const Output& output, const Input&... input) {
  using T = typename Output::value_type;
  constexpr int inputs = sizeof...(Input);
  constexpr int rank = larger(rank_of<Output>, 1);
  const Strided<const T, rank> views[] = {strided<const T, rank>(input)...,
                                          strided<const T, rank>(output)};
  const auto& shape = views[inputs];
  Operands<T, inputs> result{output.data(), {input.data()...}, shape.size(), 0, {}, {}};

  bool placed[rank] = {};
  for (int step = 0; step < rank; ++step) {
    int d = -1;
    for (int other = 0; other < rank; ++other) {
      if (!placed[other] && (d < 0 || shape.strides[other] < shape.strides[d])) d = other;
    }
    placed[d] = true;
    if (shape.extents[d] == 1 && (result.rank > 0 || step + 1 < rank)) continue;

    const int last = result.rank - 1;
    bool continues_last = last >= 0;
    for (int v = 0; continues_last && v <= inputs; ++v) {
      continues_last = views[v].strides[d] == result.strides[last][v] * result.extents[last];
    }
    if (continues_last) {
      result.extents[last] *= shape.extents[d];
    } else {
      for (int v = 0; v <= inputs; ++v) result.strides[result.rank][v] = views[v].strides[d];
      result.extents[result.rank++] = shape.extents[d];
    }
  }
  return result;
}

}  // namespace lockstep::detail
