// Applies a function of packs on a GPU.
#pragma once

#include <utility>

#include <lockstep/core/cuda_blocks.hpp>
#include <lockstep/math/operands.hpp>

namespace lockstep::detail {

template <class F, class Ops, class InputIndices>
struct MapOnDevice;

template <class F, class Ops, std::size_t... I>
struct MapOnDevice<F, Ops, std::index_sequence<I...>> {
  using T = typename Ops::Input;
  using Out = typename Ops::Output;
  F f;
  Ops operands;
  /// How many elements, from the first on, go 16 bytes a thread.
  Index wide_count;
  /// Of the others, a thread takes those that are this far apart, in the slowest dimension.
  Index slice = 0;
  Index slice_extent = 0;

  /// One element, in any layout.
  LOCKSTEP_INLINE void operator()(Index i) const {
    Index offsets[Ops::count];
    operands.locate(i, offsets);
    store(apply(f, Pack<T>(operands.input(I, offsets[I]))...), offsets);
  }

  template <class Result>
  LOCKSTEP_INLINE void store(Result result, const Index* offsets) const {
    LOCKSTEP_UNROLL
    for (int k = 0; k < Ops::output_count; ++k)
      operands.outputs[k][offsets[Ops::input_count + k]] = output_of(result, k)[0];
  }

#ifdef KOKKOS_ENABLE_CUDA
  static constexpr int threads = 256;
  static constexpr int min_resident_blocks = 4;
  static constexpr int width = Wide<T>::size;
  /// Two words a thread halve the cost of loading a function's constants.
  static constexpr int words = 2;
  /// Finding where an element lies costs more than most functions, so several share that.
  static constexpr int slices = 4;
  static constexpr Index tile = threads * words * width;

  struct alignas(width * sizeof(Out)) Results {
    Out values[width];
  };

  void launch(const Kokkos::Cuda& exec, const char* label) {
    bool is_wide = operands.is_contiguous() && (is_wide_aligned(operands.inputs[I]) && ...);
    for (const Out* output : operands.outputs) is_wide = is_wide && is_wide_aligned(output);
    wide_count = is_wide ? operands.size / tile * tile : 0;
    const Index slowest = operands.extents[operands.rank - 1];
    slice_extent = is_wide || operands.size < 1 << 18 ? slowest : divide_up(slowest, Index{slices});
    slice = operands.size / slowest * slice_extent;
    launch_blocks(exec, label, wide_count / tile + divide_up<Index>(slice - wide_count, threads), 0,
                  *this);
  }

  LOCKSTEP_DEVICE_INLINE void operator()() const {
    if (Block::rank() * tile >= wide_count) {
      const Index i = wide_count + (Block::rank() - wide_count / tile) * threads + Block::thread();
      if (i < slice) map_slices(i);
      return;
    }
    const Index first = Block::rank() * tile + Block::thread() * width;
    Wide<T> in[words][Ops::input_count];
    LOCKSTEP_UNROLL
    for (int w = 0; w < words; ++w) ((in[w][I] = load(I, first + w * threads * width)), ...);
    LOCKSTEP_UNROLL
    for (int w = 0; w < words; ++w) map_word(in[w], first + w * threads * width);
  }

 private:
  LOCKSTEP_DEVICE_INLINE void map_slices(Index i) const {
    Index offsets[Ops::count];
    operands.locate(i, offsets);
    const Index* strides = operands.strides[operands.rank - 1];
    T in[slices][Ops::input_count];
    LOCKSTEP_UNROLL
    for (int s = 0; s < slices; ++s) {
      const Index ahead = i + s * slice < operands.size ? s * slice_extent : 0;
      ((in[s][I] = operands.input(I, offsets[I] + ahead * strides[I])), ...);
    }
    // The inputs move up, so that one copy of the function serves them in registers.
    LOCKSTEP_NO_UNROLL
    for (; i < operands.size; i += slice) {
      store(apply(f, Pack<T>(in[0][I])...), offsets);
      LOCKSTEP_UNROLL
      for (int s = 1; s < slices; ++s) ((in[s - 1][I] = in[s][I]), ...);
      LOCKSTEP_UNROLL
      for (int k = Ops::input_count; k < Ops::count; ++k) offsets[k] += slice_extent * strides[k];
    }
  }

  LOCKSTEP_DEVICE_INLINE void map_word(const Wide<T>* in, Index first) const {
    Results out[Ops::output_count];
    LOCKSTEP_UNROLL
    for (int i = 0; i < width; ++i) {
      const auto result = apply(f, Pack<T>(in[I].values[i])...);
      LOCKSTEP_UNROLL
      for (int k = 0; k < Ops::output_count; ++k) out[k].values[i] = output_of(result, k)[0];
    }
    LOCKSTEP_UNROLL
    for (int k = 0; k < Ops::output_count; ++k)
      *reinterpret_cast<Results*>(operands.outputs[k] + first) = out[k];
  }

  LOCKSTEP_DEVICE_INLINE Wide<T> load(int input, Index first) const {
    Wide<T> result;
    LOCKSTEP_UNROLL
    for (T& value : result.values) value = operands.constants[input];
    if (Ops::input_count == 1 || operands.inputs[input] != nullptr) {
      result = *reinterpret_cast<const Wide<T>*>(operands.inputs[input] + first);
    }
    return result;
  }
#endif
};

}  // namespace lockstep::detail
