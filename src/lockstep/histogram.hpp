// Histograms with exact bins. See docs/histogram.md. The calls in this file do not block.
#pragma once

#include <initializer_list>
#include <vector>

#include <lockstep/histogram/data_range.hpp>
#include <lockstep/histogram/general.hpp>
#include <lockstep/histogram/make_job.hpp>

namespace lockstep {

/// Counts samples(i) or samples(row, column) in EvenBins or EdgeBins.
template <class Exec, class Samples, class Bins, class Counts, class Mask = detail::Absent,
          class Tallies = detail::Absent>
void histogram(const Exec& exec, const Samples& samples, const Bins& bins, const Counts& counts,
               const HistogramOptions<Mask, Tallies>& options = {}) {
  using namespace detail;
  if constexpr (check_axis<Exec, Samples, Bins, Mask>() &&
                check_counts<Exec, Counts, 1, Tallies>()) {
    const Region region("histogram");
    if constexpr (is_even_bins<Bins>) {
      const Channel channel(0, bins);
      count_job(exec, make_job(samples, &channel, &counts, 1, options));
    } else {
      count_on_axes("histogram", exec, make_axis(samples, bins), {bins.count()}, counts, options,
                    samples);
    }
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
  if constexpr (check_samples<Exec, Image, Mask, 3>() && check_counts<Exec, Counts, 1, Tallies>()) {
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

/// Counts pairs (x, y) in counts(x's bin, y's bin). Either axis may have EvenBins or EdgeBins.
template <class Exec, class X, class Y, class XBins, class YBins, class Counts,
          class Mask = detail::Absent, class Tallies = detail::Absent>
void histogram2d(const Exec& exec, const X& x, const Y& y, const XBins& x_bins, const YBins& y_bins,
                 const Counts& counts, const HistogramOptions<Mask, Tallies>& options = {}) {
  using namespace detail;
  if constexpr (check_axes<Exec, X, Y, XBins, YBins, Mask>() &&
                check_counts<Exec, Counts, 2, Tallies>()) {
    const char* function = "histogram2d";
    const Region region(function);
    count_on_axes(function, exec, make_axes(function, x, y, x_bins, y_bins),
                  {x_bins.count(), y_bins.count()}, counts, options, x, y);
  }
}

/// Sums each bin's weights. The sums do not depend on the order of the samples.
template <class Exec, class Samples, class Weights, class Bins, class Sums,
          class Mask = detail::Absent, class Tallies = detail::Absent>
void weighted_histogram(const Exec& exec, const Samples& samples, const Weights& weights,
                        const Bins& bins, const Sums& sums,
                        const HistogramOptions<Mask, Tallies>& options = {}) {
  using namespace detail;
  if constexpr (check_axis<Exec, Samples, Bins, Mask>() &&
                check_weights<Exec, Samples, Weights, Sums, 1, Tallies>()) {
    sum_on_axes("weighted_histogram", exec, make_axis(samples, bins), {bins.count()}, weights, sums,
                options, samples);
  }
}

template <class Exec, class X, class Y, class Weights, class XBins, class YBins, class Sums,
          class Mask = detail::Absent, class Tallies = detail::Absent>
void weighted_histogram2d(const Exec& exec, const X& x, const Y& y, const Weights& weights,
                          const XBins& x_bins, const YBins& y_bins, const Sums& sums,
                          const HistogramOptions<Mask, Tallies>& options = {}) {
  using namespace detail;
  if constexpr (check_axes<Exec, X, Y, XBins, YBins, Mask>() &&
                check_weights<Exec, X, Weights, Sums, 2, Tallies>()) {
    const char* function = "weighted_histogram2d";
    sum_on_axes(function, exec, make_axes(function, x, y, x_bins, y_bins),
                {x_bins.count(), y_bins.count()}, weights, sums, options, x, y);
  }
}

LOCKSTEP_REFUSE_WITHOUT_INSTANCE(histogram)
LOCKSTEP_REFUSE_WITHOUT_INSTANCE(histogram2d)
LOCKSTEP_REFUSE_WITHOUT_INSTANCE(weighted_histogram)
LOCKSTEP_REFUSE_WITHOUT_INSTANCE(weighted_histogram2d)
LOCKSTEP_REFUSE_WITHOUT_INSTANCE(bins_over_range)

}  // namespace lockstep
