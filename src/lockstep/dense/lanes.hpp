// Runs an operation on a batch of small matrices, one a lane. An operation has
//
//   Scalar             the batch's element type
//   largest_matrix     the most entries that it loads or stores at once
//   registers          about how many a GPU thread needs for it
//   is_interleaved()   whether all its batches are batch-fastest
//   operator()(lanes)  which calls lanes.load and lanes.store, in all lanes alike
#pragma once

#include <functional>
#include <type_traits>

#include <lockstep/dense/lanes_device.hpp>
#include <lockstep/dense/lanes_host.hpp>

namespace lockstep::detail {

template <class Exec, class Operation>
void run_in_lanes(const Exec& exec, const char* label, Index size, const Operation& operation) {
  if constexpr (is_host<Exec>) {
    // Copying the operation into each layer would take longer than one small matrix does.
    const std::conditional_t<is_synchronous<Exec>, std::reference_wrapper<const Operation>,
                             Operation>
        held = operation;
    for_each_chunk(
        exec, label, size, 64 + 4096 / Operation::largest_matrix,
        [held](Index begin, Index end) { run_in_host_lanes<Operation>(held, begin, end); });
#ifdef KOKKOS_ENABLE_CUDA
  } else if constexpr (is_cuda<Exec>) {
    using Kernel = InWarpLanes<Operation>;
    const std::size_t tiles = operation.is_interleaved() ? 0 : Kernel::threads / warp_size;
    launch_blocks(exec, label, divide_up<Index>(size, Kernel::threads),
                  tiles * Kernel::Layout::bytes, Kernel{operation, size});
#endif
  } else {
    for_each_index(exec, label, size, InSingleLanes<Operation>{operation});
  }
}

/// Calls f(std::integral_constant<int, n>) for n from 1 to Largest.
template <int Largest, class F>
void with_constant(Index n, const F& f) {
  if (n == Largest) {
    f(std::integral_constant<int, Largest>{});
  } else if constexpr (Largest > 1) {
    with_constant<Largest - 1>(n, f);
  }
}

}  // namespace lockstep::detail
