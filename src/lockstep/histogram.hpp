// Histograms with exact bins. See docs/histogram.md. None of these calls blocks.
#pragma once

#include <initializer_list>
#include <vector>

#include <lockstep/histogram/make_job.hpp>

namespace lockstep {

/// Counts samples(i) or samples(row, column).
template <class Exec, class Samples, class Edge, class Counts, class Mask = detail::Absent,
          class Tallies = detail::Absent>
void histogram(const Exec& exec, const Samples& samples, const EvenBins<Edge>& bins,
               const Counts& counts, const HistogramOptions<Mask, Tallies>& options = {}) {
  using namespace detail;
  constexpr int pixel_rank = is_input<Exec, Samples, 2>() ? 2 : 1;
  static_assert(
      !is_input<Exec, Samples, 3>(),
      "lockstep::histogram: an image needs a list of channels, as in {{0, bins}}, {counts}");
  if constexpr (check_histogram_types<pixel_rank, Exec, Samples, Counts, Mask, Tallies>()) {
    const Region region("histogram");
    const Channel channel(0, bins);
    count_job(exec, make_job(samples, &channel, &counts, 1, options));
  }
}

/// Counts up to four channels of image(row, column, channel) in one pass, each with its own bins:
///
///   histogram(exec, image, {{0, red_bins}, {2, blue_bins}}, {red_counts, blue_counts});
template <class Exec, class Image, class Counts, class Mask = detail::Absent,
          class Tallies = detail::Absent>
void histogram(const Exec& exec, const Image& image, const std::vector<Channel>& channels,
               const std::vector<Counts>& counts,
               const HistogramOptions<Mask, Tallies>& options = {}) {
  using namespace detail;
  if constexpr (check_histogram_types<2, Exec, Image, Counts, Mask, Tallies>()) {
    const Region region("histogram");
    if (channels.empty() || channels.size() > max_channels || counts.size() != channels.size()) {
      reject("histogram",
             "got " + std::to_string(channels.size()) + " channels and " +
                 std::to_string(counts.size()) +
                 " counts Views, but needs 1 to 4 of each, and as many of one as of the other");
    }
    count_job(exec, make_job(image, channels.data(), counts.data(),
                             static_cast<int>(channels.size()), options));
  }
}

template <class Exec, class Image, class Counts, class Mask = detail::Absent,
          class Tallies = detail::Absent>
void histogram(const Exec& exec, const Image& image, const std::vector<Channel>& channels,
               std::initializer_list<Counts> counts,
               const HistogramOptions<Mask, Tallies>& options = {}) {
  histogram(exec, image, channels, std::vector<Counts>(counts), options);
}

}  // namespace lockstep
