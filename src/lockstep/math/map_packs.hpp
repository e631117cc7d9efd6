// The inner loop on a CPU.
#pragma once

#include <cstdint>

#include <lockstep/core/lane_group.hpp>
#include <lockstep/core/past_cache.hpp>
#include <lockstep/core/twin.hpp>
#include <lockstep/math/function.hpp>

namespace lockstep::detail {
inline namespace LOCKSTEP_ISA {

/// Elements, or one pack of a constant if `index_mask` is 0.
template <class T>
struct Stream {
  const T* data;
  std::int64_t index_mask;

  LOCKSTEP_HOST_INLINE HostPack<T> pack(std::int64_t first) const {
    return HostPack<T>::load(data + (first & index_mask));
  }

  LOCKSTEP_HOST_INLINE void prefetch_after(std::int64_t first) const {
    constexpr std::uintptr_t ahead = 2048;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the end.
    prefetch(reinterpret_cast<const void*>(
        reinterpret_cast<std::uintptr_t>(data + (first & index_mask)) + ahead));
  }
};

/// Where results go. With one output, `first` and `second` are the same.
template <class Out>
struct Sink {
  Out* first;
  Out* second;
  /// For aligned arrays that no cache could hold.
  bool is_past_cache = false;

  LOCKSTEP_HOST_INLINE void put(HostPack<Out> result, std::int64_t at) const {
    if (LOCKSTEP_UNLIKELY(is_past_cache)) {
      store_past_cache<Out>(result, first + at);
    } else {
      result.store(first + at);
    }
  }

  template <class P>
  LOCKSTEP_HOST_INLINE void put(const Twin<P>& result, std::int64_t at) const {
    put(result.first, at);
    put(result.second, at + P::lanes);
  }

  template <class P>
  LOCKSTEP_HOST_INLINE void put(const Both<P>& result, std::int64_t at) const {
    put(result.first, at);
    Sink{second, second, is_past_cache}.put(result.second, at);
  }
};

template <>
struct Sink<bool> {
  bool* first;
  bool* second;
  bool is_past_cache = false;

  template <class Integer, int Lanes>
  LOCKSTEP_HOST_INLINE void put(Mask<Integer, Lanes> result, std::int64_t at) const {
    store_as_bools(result, first + at);
  }
};

template <class F, class Out, class T, class... More>
__attribute__((noinline)) void map_singly(const F f, std::int64_t begin, std::int64_t end,
                                          Sink<Out> sink, Stream<T> x, More... more) {
  if constexpr (sizeof...(More) == 0) x.index_mask = -1;
  for (std::int64_t i = begin; i < end; i += host_lanes<T>) {
    if (LOCKSTEP_UNLIKELY(sink.is_past_cache)) (x.prefetch_after(i), ..., more.prefetch_after(i));
    sink.put(apply(f, x.pack(i), more.pack(i)...), i);
  }
}

template <class F, class Out, class T, class... More>
__attribute__((noinline)) void map_twins(const F f, std::int64_t end, Sink<Out> sink, Stream<T> x,
                                         More... more) {
  constexpr int lanes = host_lanes<T>;
  if constexpr (sizeof...(More) == 0) x.index_mask = -1;
  for (std::int64_t i = 0; i < end; i += 2 * lanes) {
    const auto load = [&](Stream<T> input) LOCKSTEP_INLINE_LAMBDA {
      if (LOCKSTEP_UNLIKELY(sink.is_past_cache)) {
        input.prefetch_after(i);
        input.prefetch_after(i + lanes);
      }
      return twin(input.pack(i), input.pack(i + lanes));
    };
    if constexpr (is_attempted<F, HostPack<T>, decltype(more.pack(0))...>) {
      auto attempt = F::attempt(load(x), load(more)...);
      if (LOCKSTEP_LIKELY(all(attempt.valid))) {
        sink.put(attempt.value, i);
      } else {
        map_singly(f, i, i + 2 * lanes, sink, x, more...);
      }
    } else {
      sink.put(f(load(x), load(more)...), i);
    }
  }
}

/// `count` is a multiple of the pack's width.
template <class F, class Out, class T, class... More>
void map_packs(const F& f, std::int64_t count, Sink<Out> sink, Stream<T> x, More... more) {
  std::int64_t done = 0;
  if constexpr (is_long_chain<F> && sizeof(HostPack<T>) >= 32) {
    done = count & -(2 * host_lanes<T>);
    map_twins(f, done, sink, x, more...);
  }
  if (done < count) map_singly(f, done, count, sink, x, more...);
  if (sink.is_past_cache) finish_stores_past_cache();
}

}  // namespace LOCKSTEP_ISA
}  // namespace lockstep::detail
