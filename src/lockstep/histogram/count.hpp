// Hands a job with even bins to the schedule for its execution space.
#pragma once

#include <lockstep/histogram/count_cuda.hpp>
#include <lockstep/histogram/count_host.hpp>

namespace lockstep::detail {

/// The plain forms, for devices other than CUDA's: one atomic a sample.
template <class S>
struct ClearCounter {
  Job<S> job;
  LOCKSTEP_INLINE void operator()(Index i) const { job.clear(i, i + 1, 1); }
};

template <class S>
struct CountPixel {
  Job<S> job;

  LOCKSTEP_INLINE void operator()(Index i) const {
    if (job.mask.data != nullptr && flat(job.mask, i) == 0) return;
    for (int c = 0; c < job.channel_count; ++c) {
      const auto& channel = job.channels[c];
      channel.counters.template add<true>(
          slot_of(channel.rule, (&flat(job.pixels, i))[channel.offset]), 1);
    }
  }
};

template <class Exec, class S>
void count_job(const Exec& exec, Job<S> job) {
  simplify(job.pixels, job.mask);
  [[maybe_unused]] const Index size = job.pixels.size();
  [[maybe_unused]] const Index to_clear = job.accumulate ? 0 : job.most_counters();
  if constexpr (is_host<Exec>) {
    const Held<Exec, Job<S>> held = job;
    for_each_chunk(
        exec, "lockstep::histogram::clear", to_clear, 1 << 16,
        [=](Index begin, Index end) { static_cast<const Job<S>&>(held).clear(begin, end, 1); });
    for_each_chunk(exec, "lockstep::histogram::count", size, 1 << 14, [=](Index begin, Index end) {
      constexpr Index most_between_flushes = Index{1} << 31;
      for (Index first = begin; first < end; first += most_between_flushes) {
        count_on_host<S>(held, first, smaller(end, first + most_between_flushes),
                         end - begin == size);
      }
    });
#ifdef KOKKOS_ENABLE_CUDA
  } else if constexpr (is_cuda<Exec>) {
    count_on_cuda(exec, job);
#endif
  } else {
    for_each_index(exec, "lockstep::histogram::clear", to_clear, ClearCounter<S>{job});
    for_each_index(exec, "lockstep::histogram::count", size, CountPixel<S>{job});
  }
}

}  // namespace lockstep::detail
