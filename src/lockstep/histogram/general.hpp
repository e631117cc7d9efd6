// Checks and starts the calls with given edges, two axes or weights.
#pragma once

#include <string>

#include <lockstep/histogram/arguments.hpp>
#include <lockstep/histogram/edge_bins.hpp>
#include <lockstep/histogram/general_counts.hpp>
#include <lockstep/histogram/weight_sums.hpp>

namespace lockstep::detail {

template <class Bins>
inline constexpr bool is_even_bins = false;
template <class Edge>
inline constexpr bool is_even_bins<EvenBins<Edge>> = true;

/// Each of these fails with its message, or returns true.
template <class Exec, class Samples, class Bins, class Mask>
constexpr bool check_axis() {
  constexpr bool bins = is_even_bins<Bins> || std::is_same_v<Bins, EdgeBins<Exec>>;
  static_assert(
      bins, "lockstep histogram: bins must be EvenBins, or EdgeBins of the same execution space");
  return check_samples<Exec, Samples, Mask>() && bins;
}

template <class Exec, class X, class Y, class XBins, class YBins, class Mask>
constexpr bool check_axes() {
  constexpr bool same_rank = is_input<Exec, X, 1>() == is_input<Exec, Y, 1>();
  if constexpr (check_axis<Exec, X, XBins, Mask>() && check_axis<Exec, Y, YBins, Absent>()) {
    static_assert(same_rank, "lockstep histogram: x and y must have the same rank");
    return same_rank;
  } else {
    return false;
  }
}

template <class Exec, class Samples, class Weights, class Sums, int Rank, class Tallies>
constexpr bool check_weights() {
  using T = Value<Sums>;
  constexpr bool sums = is_real<T> && is_output<Exec, Sums, T, Rank>() &&
                        (!is_present<Tallies> || is_output<Exec, Tallies, T, 1>());
  constexpr bool same_rank = is_input<Exec, Samples, 1>() == is_input<Exec, Weights, 1>();
  static_assert(sums,
                "lockstep histogram: sums, and tallies of weights, must be accessible Views of one "
                "type, float or double, not const");
  static_assert(same_rank || !is_input<Exec, Samples, 1, 2>() || !is_input<Exec, Weights, 1, 2>(),
                "lockstep histogram: samples and weights must have the same rank");
  return check_samples<Exec, Weights, Absent>() && sums && same_rank;
}

template <class Samples, class Bins>
auto make_axis(const Samples& samples, const Bins& bins) {
  return Axis<Value<Samples>, std::decay_t<decltype(bins.rule())>>{
      strided<const Value<Samples>, 2>(samples), bins.rule()};
}

template <class X, class Y, class XBins, class YBins>
auto make_axes(const char* function, const X& x, const Y& y, const XBins& x_bins,
               const YBins& y_bins) {
  const auto first = make_axis(x, x_bins);
  const auto second = make_axis(y, y_bins);
  require_extents(function, "y", y, first.samples.extents, "to match x");
  if (Index{first.bins()} * second.bins() > max_bins) {
    reject(function, std::to_string(first.bins()) + " x " + std::to_string(second.bins()) +
                         " bins are more than 2^30");
  }
  return JointAxes<std::decay_t<decltype(first)>, std::decay_t<decltype(second)>>{first, second};
}

template <class Tally, class Result, class Options>
Destination<Value<Result>, Tally> make_destination(const char* function, const Result& result,
                                                   std::initializer_list<Index> bins,
                                                   const Options& options) {
  require_extents(function, "the result", result, bins, "to match the bins");
  const auto tallies = tallies_for<Tally>(function, 1, options);
  return {strided<Value<Result>, 2>(result), {tallies.data, {3}, {tallies.strides[1]}}};
}

/// `samples` are the Views behind `axes`.
template <class Exec, class Axes, class Counts, class Mask, class Tallies, class First,
          class... Second>
void count_on_axes(const char* function, const Exec& exec, Axes axes,
                   std::initializer_list<Index> bins, const Counts& counts,
                   const HistogramOptions<Mask, Tallies>& options, const First& samples,
                   const Second&... more_samples) {
  const auto destination = make_destination<std::uint64_t>(function, counts, bins, options);
  require_no_wrap<Value<Counts>>(function, axes.size(), options.accumulates);
  require_separate_outputs(function, counts, options, samples, more_samples...);
  PixelMask mask = mask_for(function, strided<const Value<First>, 2>(samples), options);
  axes.simplify_with(mask);
  count_source(exec, Masked<Axes>{axes, mask}, destination, options.accumulates);
}

inline void require_summable(const char* function, Index samples) {
  if (samples > max_weighted_samples)
    reject(function, std::to_string(samples) + " samples are more than 2^43");
}

/// Calls use(source, weights, destination) if the arguments are in order.
template <class Use, class Axes, class Weights, class Sums, class Mask, class Tallies, class First,
          class... Second>
void check_sums(const char* function, const Use& use, Axes axes, std::initializer_list<Index> bins,
                const Weights& weights, const Sums& sums,
                const HistogramOptions<Mask, Tallies>& options, const First& samples,
                const Second&... more_samples) {
  using T = Value<Sums>;
  const auto destination = make_destination<T>(function, sums, bins, options);
  require_extents(function, "weights", weights, strided<const Value<First>, 2>(samples).extents,
                  "to match the samples");
  require_separate_outputs(function, sums, options, weights, samples, more_samples...);
  require_summable(function, axes.size());
  auto each_weight = strided<const Value<Weights>, 2>(weights);
  PixelMask mask = mask_for(function, each_weight, options);
  axes.simplify_with(mask, each_weight);
  use(Masked<Axes>{axes, mask}, each_weight, destination);
}

template <class Exec, class Axes, class Weights, class Sums, class Options, class... Samples>
void sum_on_axes(const char* function, const Exec& exec, Axes axes,
                 std::initializer_list<Index> bins, const Weights& weights, const Sums& sums,
                 const Options& options, const Samples&... samples) {
  const Region region(function);
  const auto sum = [&](const auto& source, const auto& each_weight, const auto& destination) {
    sum_weights(exec, source, each_weight, destination, options.accumulates);
  };
  check_sums(function, sum, axes, bins, weights, sums, options, samples...);
}

}  // namespace lockstep::detail
