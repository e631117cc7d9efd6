// Checks a histogram call and brings it into canonical form.
#pragma once

#include <cstdint>
#include <limits>
#include <string>

#include <lockstep/core/checks.hpp>
#include <lockstep/histogram/even_bins.hpp>
#include <lockstep/histogram/instances.hpp>
#include <lockstep/histogram/options.hpp>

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

template <class T>
constexpr bool is_counter = std::is_integral_v<T> && (sizeof(T) == 4 || sizeof(T) == 8);

/// PixelRank dimensions of `Samples` number the pixels; a further one is the channel.
template <int PixelRank, class Exec, class Samples, class Counts, class Mask, class Tallies>
constexpr bool check_histogram_types() {
  constexpr bool samples = is_input<Exec, Samples, PixelRank, 3>() && is_sample<Value<Samples>>;
  constexpr bool counts = is_output<Exec, Counts, Value<Counts>, 1>() && is_counter<Value<Counts>>;
  static_assert(samples,
                "lockstep::histogram: samples must be a View of integers, float or double that the "
                "execution space, the first argument, can access: of rank 1 or 2, or of rank 3 "
                "with a list of channels");
  static_assert(!samples || counts,
                "lockstep::histogram: counts must be an accessible rank-1 View of 32- or 64-bit "
                "integers, not const");
  if constexpr (is_present<Mask>) {
    static_assert(is_input<Exec, Mask, PixelRank>() && std::is_integral_v<Value<Mask>> &&
                      sizeof(Value<Mask>) == 1,
                  "lockstep::histogram: the mask must be an accessible View of bool or bytes, with "
                  "one for each pixel");
  }
  if constexpr (is_present<Tallies>) {
    static_assert(
        is_output<Exec, Tallies, Value<Tallies>, 1, 2>() && std::is_integral_v<Value<Tallies>> &&
            sizeof(Value<Tallies>) == 8,
        "lockstep::histogram: tallies must be an accessible View of 64-bit integers, not const");
  }
  return samples && counts;
}

template <class Counts>
Counters make_counters(const char* function, const Counts& counts, int bins, Index pixels,
                       bool accumulate) {
  using Count = Value<Counts>;
  require_extents(function, "counts", counts, {bins}, "to match the bins");
  if constexpr (sizeof(Count) == 4) {
    if (accumulate) reject(function, "accumulating could overflow 32-bit counts; use 64-bit ones");
    if (pixels > std::numeric_limits<Count>::max()) {
      reject(function,
             std::to_string(pixels) + " samples could overflow 32-bit counts; use 64-bit ones");
    }
  }
  return {counts.data(),     strided<Count, 1>(counts).strides[0], nullptr, 0, bins,
          sizeof(Count) == 8};
}

template <class S, class Counts, class Mask>
void add_mask(Job<S>& job, const Mask& mask, const Counts* counts) {
  require_extents("histogram", "the mask", mask, job.pixels.extents, "to match the samples");
  for (int c = 0; c < job.channel_count; ++c)
    require_disjoint("histogram", "the mask and counts", mask, counts[c]);
  job.mask = strided<const std::uint8_t, 2>(mask);
}

template <class S, class Counts, class Tallies>
void add_tallies(Job<S>& job, const Tallies& tallies, const Counts* counts) {
  constexpr int last = rank_of<Tallies> - 1;
  const Index expected[] = {job.channel_count, 3};
  if (last == 0 && job.channel_count != 1)
    reject("histogram", "tallies has rank 1 but needs a row for each channel");
  require_extents("histogram", "tallies", tallies, expected + 1 - last, "for below, above and NaN");
  const auto view = strided<std::uint64_t, 2>(tallies);
  for (int c = 0; c < job.channel_count; ++c) {
    require_disjoint("histogram", "tallies and counts", tallies, counts[c]);
    job.channels[c].counters.tallies = &view(c, 0);
    job.channels[c].counters.tally_stride = view.strides[last];
  }
}

template <class Samples, class Counts, class Mask, class Tallies>
Job<Value<Samples>> make_job(const Samples& samples, const Channel* channels, const Counts* counts,
                             int channel_count, const HistogramOptions<Mask, Tallies>& options) {
  using S = Value<Samples>;
  const auto image = strided<const S, 3>(samples);
  Job<S> job;
  job.pixels = {
      image.data, {image.extents[0], image.extents[1]}, {image.strides[0], image.strides[1]}};
  job.channel_count = channel_count;
  job.accumulate = options.accumulates;
  for (int c = 0; c < channel_count; ++c) {
    const Channel& channel = channels[c];
    if (channel.index < 0 || channel.index >= image.extents[2]) {
      reject("histogram", "channel " + std::to_string(channel.index) +
                              " is chosen, but the image has " + std::to_string(image.extents[2]) +
                              " channels");
    }
    job.channels[c] = {channel.index * image.strides[2], channel.rule,
                       make_counters("histogram", counts[c], channel.rule.bins(), job.pixels.size(),
                                     job.accumulate)};
    require_disjoint("histogram", "samples and counts", samples, counts[c]);
    for (int other = 0; other < c; ++other) {
      require_disjoint("histogram", "the counts of two channels", counts[other], counts[c]);
    }
  }
  if constexpr (is_present<Mask>) add_mask(job, options.mask_view, counts);
  if constexpr (is_present<Tallies>) {
    require_disjoint("histogram", "samples and tallies", samples, options.tallies_view);
    add_tallies(job, options.tallies_view, counts);
  }
  return job;
}

}  // namespace detail
}  // namespace lockstep
