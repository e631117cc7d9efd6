// Clears the counts and hands the job to the schedule for its execution space.
#pragma once

#include <lockstep/histogram/count_cuda.hpp>
#include <lockstep/histogram/count_host.hpp>

namespace lockstep::detail {

struct ClearCounters {
  Counters channels[max_channels];
  int count;

  LOCKSTEP_INLINE void operator()(Index i) const {
    LOCKSTEP_UNROLL
    for (int c = 0; c < max_channels; ++c) {
      if (c < count) channels[c].clear(i);
    }
  }
};

/// The plain form, for devices other than CUDA's: one atomic a sample.
template <class S>
struct CountPixel {
  Job<S> job;

  LOCKSTEP_INLINE void operator()(Index i) const {
    const Index row = i / job.pixels.extents[1];
    const Index column = i % job.pixels.extents[1];
    if (job.mask.data != nullptr && job.mask(row, column) == 0) return;
    for (int c = 0; c < job.channel_count; ++c) {
      const auto& channel = job.channels[c];
      int slot = 0;
      channel.rule.template find_slots<1>(&job.pixels(row, column) + channel.offset, 1, &slot);
      channel.counters.template add<true>(slot, 1);
    }
  }
};

template <class Exec, class S>
void count_job(const Exec& exec, Job<S> job) {
  if (!job.accumulate) {
    ClearCounters clear{{}, job.channel_count};
    int most = 3;
    for (int c = 0; c < job.channel_count; ++c) {
      clear.channels[c] = job.channels[c].counters;
      most = larger(most, clear.channels[c].bins);
    }
    for_each_index(exec, "lockstep::histogram::clear", most, clear);
  }
  const Index size = job.pixels.size();
  if (size == 0) return;
  job.simplify();

  const char* label = "lockstep::histogram::count";
  if constexpr (is_host<Exec>) {
    for_each_chunk(exec, label, size, 16384, [=](Index begin, Index end) {
      constexpr Index most_between_flushes = Index{1} << 31;
      for (Index first = begin; first < end; first += most_between_flushes) {
        count_on_host(job, first, smaller(end, first + most_between_flushes), end - begin == size);
      }
    });
#ifdef KOKKOS_ENABLE_CUDA
  } else if constexpr (is_cuda<Exec>) {
    count_on_cuda(exec, label, job);
#endif
  } else {
    for_each_index(exec, label, size, CountPixel<S>{job});
  }
}

}  // namespace lockstep::detail
