// The inner loop on a CPU.
#pragma once

#include <cstdint>

#include <lockstep/math/function.hpp>

namespace lockstep::detail {

/// Elements, or one pack of a constant if `index_mask` is 0.
template <class T>
struct Stream {
  const T* data;
  std::int64_t index_mask;

  LOCKSTEP_HOST_INLINE HostPack<T> pack(std::int64_t first) const {
    return HostPack<T>::load(data + (first & index_mask));
  }
};

template <class T, int Lanes>
LOCKSTEP_HOST_INLINE void store_result(Pack<T, Lanes> result, std::int64_t at, T* first,
                                       T* /*second*/) {
  result.store(first + at);
}

template <class P, class T>
LOCKSTEP_HOST_INLINE void store_result(Both<P> result, std::int64_t at, T* first, T* second) {
  result.first.store(first + at);
  result.second.store(second + at);
}

template <class Integer, int Lanes>
LOCKSTEP_HOST_INLINE void store_result(Mask<Integer, Lanes> result, std::int64_t at, bool* first,
                                       bool* /*second*/) {
  for (int lane = 0; lane < Lanes; ++lane) first[at + lane] = result[lane];
}

/// `count` is a multiple of the pack's width.
template <class F, class Out, class T, class... More>
__attribute__((noinline)) void map_packs(const F f, std::int64_t count, Out* first, Out* second,
                                         Stream<T> x, More... more) {
  if constexpr (sizeof...(More) == 0) x.index_mask = -1;
  for (std::int64_t i = 0; i < count; i += host_lanes<T>)
    store_result(apply(f, x.pack(i), more.pack(i)...), i, first, second);
}

}  // namespace lockstep::detail
