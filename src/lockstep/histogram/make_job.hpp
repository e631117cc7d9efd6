// Checks a call that counts in even bins, and brings it into canonical form.
#pragma once

#include <cstdint>
#include <string>

#include <lockstep/histogram/arguments.hpp>
#include <lockstep/histogram/instances.hpp>

namespace lockstep {

/// One channel of an image, and its bins.
struct Channel {
  template <class Edge>
  Channel(int channel_index, const EvenBins<Edge>& bins)
      : index(channel_index), rule(bins.rule()) {}

  int index;
  detail::EvenRule rule;
};

namespace detail {

template <class Samples, class Counts, class Mask, class Tallies>
Job<Value<Samples>> make_job(const Samples& samples, const Channel* channels, const Counts* counts,
                             int channel_count, const HistogramOptions<Mask, Tallies>& options) {
  using S = Value<Samples>;
  using Count = Value<Counts>;
  const char* function = "histogram";
  const auto image = strided<const S, 3>(samples);
  Job<S> job;
  job.pixels = {
      image.data, {image.extents[0], image.extents[1]}, {image.strides[0], image.strides[1]}};
  job.mask = mask_for(function, job.pixels, options);
  job.channel_count = channel_count;
  job.accumulate = options.accumulates;
  require_no_wrap<Count>(function, job.pixels.size(), job.accumulate);
  const auto tallies = tallies_for<std::uint64_t>(function, channel_count, options);
  for (int c = 0; c < channel_count; ++c) {
    const Channel& channel = channels[c];
    if (channel.index < 0 || channel.index >= image.extents[2]) {
      reject(function, "channel " + std::to_string(channel.index) +
                           " is chosen, but the image has " + std::to_string(image.extents[2]) +
                           " channels");
    }
    require_extents(function, "counts", counts[c], {channel.rule.bins()}, "to match the bins");
    require_separate_outputs(function, counts[c], options, samples);
    for (int other = 0; other < c; ++other)
      require_disjoint(function, "the counts of two channels", counts[other], counts[c]);
    job.channels[c] = {channel.index * image.strides[2],
                       channel.rule,
                       {counts[c].data(), strided<Count, 1>(counts[c]).strides[0],
                        tallies.data + c * tallies.strides[0], tallies.strides[1],
                        channel.rule.bins(), sizeof(Count) == 8}};
  }
  return job;
}

}  // namespace detail
}  // namespace lockstep
