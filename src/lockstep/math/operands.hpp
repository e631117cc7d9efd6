// The canonical form of an elementwise call's arguments.
#pragma once

#include <type_traits>

#include <lockstep/core/overlap.hpp>
#include <lockstep/core/strided.hpp>
#include <lockstep/math/function.hpp>
#include <lockstep/math/simd.hpp>

namespace lockstep::detail {

/// Dimensions are merged where possible and ordered by the first output's strides, fastest first.
template <class T, int Inputs, class Out = T, int Outputs = 1>
struct Operands {
  using Input = T;
  using Output = Out;
  static constexpr int input_count = Inputs;
  static constexpr int output_count = Outputs;
  static constexpr int count = Inputs + Outputs;

  /// Null where the input is a constant.
  const T* inputs[Inputs];
  T constants[Inputs];
  Out* outputs[Outputs];
  Index size;
  int rank;
  Index extents[max_rank];
  /// By dimension, then operand: the inputs first.
  Index strides[max_rank][count];

  LOCKSTEP_INLINE bool is_contiguous() const {
    bool unit = rank == 1;
    for (const Index stride : strides[0]) unit = unit && stride == 1;
    return unit;
  }

  /// Sets where element `flat` lies in each operand, and returns its index in dimension 0.
  LOCKSTEP_INLINE Index locate(Index flat, Index (&offsets)[count]) const {
    for (Index& offset : offsets) offset = 0;
    Index first = 0;
    for (int d = 0; d < rank; ++d) {
      Index index = flat;
      if (d + 1 < rank) {
        flat /= extents[d];
        index -= flat * extents[d];
      }
      if (d == 0) first = index;
      for (int operand = 0; operand < count; ++operand)
        offsets[operand] += index * strides[d][operand];
    }
    return first;
  }

  LOCKSTEP_INLINE T input(int i, Index offset) const {
    return inputs[i] != nullptr ? inputs[i][offset] : constants[i];
  }

  /// Takes the extents and strides of all operands, which have equal extents.
  template <int Rank>
  void set_shape(const Strided<const void*, Rank> (&views)[count]) {
    const auto& shape = views[Inputs];
    size = shape.size();
    rank = 0;
    bool placed[Rank] = {};
    for (int step = 0; step < Rank; ++step) {
      int d = -1;
      for (int other = 0; other < Rank; ++other) {
        if (!placed[other] && (d < 0 || shape.strides[other] < shape.strides[d])) d = other;
      }
      placed[d] = true;
      if (shape.extents[d] == 1 && (rank > 0 || step + 1 < Rank)) continue;

      bool continues_last = rank > 0;
      for (int v = 0; continues_last && v < count; ++v) {
        continues_last = views[v].strides[d] == strides[rank - 1][v] * extents[rank - 1];
      }
      if (continues_last) {
        extents[rank - 1] *= shape.extents[d];
      } else {
        for (int v = 0; v < count; ++v) strides[rank][v] = views[v].strides[d];
        extents[rank++] = shape.extents[d];
      }
    }
  }
};

template <int Rank, class View>
Strided<const void*, Rank> shape_of(const View& view) {
  const auto typed = strided<const typename View::value_type, Rank>(view);
  Strided<const void*, Rank> shape;
  for (int d = 0; d < Rank; ++d) {
    shape.extents[d] = typed.extents[d];
    shape.strides[d] = typed.strides[d];
  }
  return shape;
}

/// With one output, `first` and `last` are the same. A constant takes the first output's strides,
/// so that it never keeps dimensions from merging.
template <class T, int Outputs, class First, class Last, class... Input>
auto make_operands(const First& first, const Last& last, const Input&... input) {
  constexpr int rank = larger(rank_of<First>, 1);
  using Result = Operands<T, sizeof...(Input), typename First::value_type, Outputs>;
  // Only what is read gets a value, since clearing it all takes as long as a short array.
  Result result;
  Strided<const void*, rank> shapes[Result::count];
  for (auto& shape : shapes) shape = shape_of<rank>(first);
  shapes[Result::count - 1] = shape_of<rank>(last);
  result.outputs[0] = first.data();
  result.outputs[Outputs - 1] = last.data();
  int i = 0;
  const auto add = [&](const auto& argument) {
    if constexpr (std::is_arithmetic_v<std::decay_t<decltype(argument)>>) {
      const DefaultFloatEnvironment environment;
      result.inputs[i] = nullptr;
      result.constants[i] = Simd<T, 1>(argument).pack[0];
    } else {
      result.inputs[i] = argument.data();
      result.constants[i] = 0;
      shapes[i] = shape_of<rank>(argument);
    }
    ++i;
  };
  (add(input), ...);
  result.set_shape(shapes);
  return result;
}

/// Output k of a function's result.
template <class P>
LOCKSTEP_INLINE P output_of(P result, int /*k*/) {
  return result;
}

template <class P>
LOCKSTEP_INLINE P output_of(Both<P> result, int k) {
  return k == 0 ? result.first : result.second;
}

}  // namespace lockstep::detail
