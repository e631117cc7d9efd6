#pragma once

#include <lockstep/core/launch.hpp>

namespace lockstep::detail {

template <class T>
struct CountsToOffsets {
  using value_type = Index;
  T* data;

  LOCKSTEP_INLINE void operator()(Index i, Index& sum, bool is_final) const {
    const auto count = static_cast<Index>(data[i]);
    if (is_final) data[i] = static_cast<T>(sum);
    sum += count;
  }
};

/// Replaces each of `size` counts by the sum of those before it.
template <class Exec, class T>
void counts_to_offsets(const Exec& exec, const char* label, T* data, Index size) {
  const CountsToOffsets<T> step{data};
  if constexpr (is_host<Exec>) {
    if (worker_count(exec, size, 16384) == 1) {
      return for_each_worker(exec, label, 1, [=](Index /*worker*/) {
        for (Index i = 0, sum = 0; i < size; ++i) step(i, sum, true);
      });
    }
  }
  Kokkos::parallel_scan(label, Range<Exec>(exec, 0, size), step);
}

}  // namespace lockstep::detail
