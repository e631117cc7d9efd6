// Launches on the caller's instance.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <functional>
#include <type_traits>

#include <lockstep/core/bits.hpp>
#include <lockstep/core/float_environment.hpp>
#include <lockstep/core/profiling.hpp>
#include <lockstep/core/spaces.hpp>

namespace lockstep::detail {

using Index = std::int64_t;

template <class Exec>
using Range = Kokkos::RangePolicy<Exec, Kokkos::IndexType<Index>>;

/// What a host closure keeps of a large argument. Copying it would take longer than a small job.
template <class Exec, class T>
using Held = std::conditional_t<is_synchronous<Exec>, std::reference_wrapper<const T>, T>;

/// How many host threads are worth waking for `count` items, if each should get `grain` or more.
template <class Exec>
Index worker_count(const Exec& exec, Index count, Index grain) {
  return count < 2 * grain ? 1 : smaller<Index>(count / grain, exec.concurrency());
}

/// Calls body(worker) on host threads, in the default floating-point environment.
template <class Exec, class Body>
void for_each_worker(const Exec& exec, const char* label, Index workers, const Body& body) {
  const auto work = [=](Index worker) {
    const DefaultFloatEnvironment environment;
    body(worker);
  };
  if (workers == 1 && is_synchronous<Exec>) {
    const KernelAnnouncement announcement(exec, label);
    work(0);
  } else {
    Kokkos::parallel_for(label, Range<Exec>(exec, 0, workers), work);
  }
}

/// Where a worker's even share of [0, count) begins: on a multiple of 64, so on a whole pack.
inline Index share_begin(Index count, Index workers, Index worker) {
  return smaller(count, divide_up(count, 64 * workers) * 64 * worker);
}

/// Calls body(begin, end) on host threads, for ranges that make up [0, count).
template <class Exec, class Body>
void for_each_chunk(const Exec& exec, const char* label, Index count, Index grain,
                    const Body& body) {
  const Index workers = worker_count(exec, count, grain);
  for_each_worker(exec, label, workers, [=](Index worker) {
    body(share_begin(count, workers, worker), share_begin(count, workers, worker + 1));
  });
}

/// Calls body(i) for each i in [0, count), on any execution space.
template <class Exec, class Body>
void for_each_index(const Exec& exec, const char* label, Index count, const Body& body) {
  if constexpr (is_host<Exec>) {
    for_each_chunk(exec, label, count, 1024, [=](Index begin, Index end) {
      for (Index i = begin; i < end; ++i) body(i);
    });
  } else if (count > 0) {
    Kokkos::parallel_for(label, Range<Exec>(exec, 0, count), body);
  }
}

template <class T>
struct Fill {
  T* data;
  T value;
  LOCKSTEP_INLINE void operator()(Index i) const { data[i] = value; }
};

template <class Exec, class T>
void fill(const Exec& exec, const char* label, T* data, Index count, T value) {
  for_each_index(exec, label, count, Fill<T>{data, value});
}

template <class Exec, class T>
Array<T, Exec> allocate_filled(const Exec& exec, const char* label, Index count, T value) {
  auto array = allocate<T>(exec, label, count);
  fill(exec, label, array.data(), count, value);
  return array;
}

}  // namespace lockstep::detail
