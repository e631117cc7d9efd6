// Applies a function of packs on a GPU.
#pragma once

#include <utility>

#include <lockstep/core/cuda_blocks.hpp>
#include <lockstep/core/pack.hpp>
#include <lockstep/math/operands.hpp>

namespace lockstep::detail {

/// One element a thread, in any layout.
template <class F, class T, class InputIndices>
struct MapElement;

template <class F, class T, std::size_t... I>
struct MapElement<F, T, std::index_sequence<I...>> {
  Operands<T, sizeof...(I)> operands;

  LOCKSTEP_INLINE void operator()(Index i) const {
    Index offsets[sizeof...(I) + 1];
    operands.locate(i, offsets);
    operands.output[offsets[sizeof...(I)]] = F{}(Pack<T>(operands.inputs[I][offsets[I]])...)[0];
  }
};

#ifdef KOKKOS_ENABLE_CUDA
/// Sixteen bytes a thread, of contiguous and aligned Views.
template <class F, class T, class InputIndices>
struct MapWide;

template <class F, class T, std::size_t... I>
struct MapWide<F, T, std::index_sequence<I...>> {
  static constexpr int threads = 256;
  static constexpr int min_resident_blocks = 1;
  T* output;
  const T* inputs[sizeof...(I)];
  Index size;

  LOCKSTEP_DEVICE_INLINE void operator()() const {
    const Index first = (Block::rank() * threads + Block::thread()) * Wide<T>::size;
    if (first + Wide<T>::size <= size) {
      const Wide<T> in[] = {*reinterpret_cast<const Wide<T>*>(inputs[I] + first)...};
      Wide<T> out;
      LOCKSTEP_UNROLL
      for (int i = 0; i < Wide<T>::size; ++i) out.values[i] = F{}(Pack<T>(in[I].values[i])...)[0];
      *reinterpret_cast<Wide<T>*>(output + first) = out;
    } else {
      LOCKSTEP_NO_UNROLL
      for (Index i = first; i < size; ++i) output[i] = F{}(Pack<T>(inputs[I][i])...)[0];
    }
  }
};
#endif

template <class F, class Exec, class T, int Inputs, std::size_t... I>
void map_on_device(const Exec& exec, const char* label, const Operands<T, Inputs>& operands,
                   std::index_sequence<I...> /*inputs*/) {
#ifdef KOKKOS_ENABLE_CUDA
  if (operands.is_contiguous() && is_wide_aligned(operands.output) &&
      (is_wide_aligned(operands.inputs[I]) && ...)) {
    using Kernel = MapWide<F, T, std::index_sequence<I...>>;
    launch_blocks(exec, label, divide_up<Index>(operands.size, Kernel::threads * Wide<T>::size), 0,
                  Kernel{operands.output, {operands.inputs[I]...}, operands.size});
    return;
  }
#endif
  for_each_index(exec, label, operands.size, MapElement<F, T, std::index_sequence<I...>>{operands});
}

}  // namespace lockstep::detail
