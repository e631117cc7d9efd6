// Checks and starts the calls with given edges, two axes or weights.
#pragma once

#include <string>

#include <lockstep/histogram/arguments.hpp>
#include <lockstep/histogram/edge_bins.hpp>
#include <lockstep/histogram/general_counts.hpp>
#include <lockstep/histogram/weight_sums.hpp>

namespace lockstep::detail {

template <class Exec, class Bins>
inline constexpr bool is_bins = std::is_same_v<Bins, EdgeBins<Exec>>;
template <class Exec, class Edge>
inline constexpr bool is_bins<Exec, EvenBins<Edge>> = true;

template <class Exec, class Samples, class Bins>
auto make_axis(const Samples& samples, const Bins& bins) {
  static_assert(check_samples<Exec, Samples, Absent>());
  static_assert(
      is_bins<Exec, Bins>,
      "lockstep histogram: bins must be EvenBins, or EdgeBins of the same execution space");
  return Axis<Value<Samples>, std::decay_t<decltype(bins.rule())>>{
      strided<const Value<Samples>, 2>(samples), bins.rule()};
}

template <class Exec, class X, class Y, class XBins, class YBins>
auto make_axes(const char* function, const X& x, const Y& y, const XBins& x_bins,
               const YBins& y_bins) {
  const auto first = make_axis<Exec>(x, x_bins);
  const auto second = make_axis<Exec>(y, y_bins);
  static_assert(rank_of<X> == rank_of<Y>, "lockstep histogram: x and y must have the same rank");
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
  if constexpr (check_samples<Exec, First, Mask>() &&
                check_counts<Exec, Counts, 1 + sizeof...(Second), Tallies>()) {
    const Region region(function);
    const auto destination = make_destination<std::uint64_t>(function, counts, bins, options);
    require_no_wrap<Value<Counts>>(function, axes.size(), options.accumulates);
    require_separate_outputs(function, counts, options, samples, more_samples...);
    PixelMask mask = mask_for(function, strided<const Value<First>, 2>(samples), options);
    axes.simplify_with(mask);
    count_source(exec, Masked<Axes>{axes, mask}, destination, options.accumulates);
  }
}

inline void require_summable(const char* function, Index samples) {
  if (samples > max_weighted_samples)
    reject(function, std::to_string(samples) + " samples are more than 2^43");
}

/// Calls use(source, weights, destination) if the arguments are in order.
template <class Exec, class Use, class Axes, class Weights, class Sums, class Mask, class Tallies,
          class First, class... Second>
void check_sums(const char* function, const Exec& /*exec*/, const Use& use, Axes axes,
                std::initializer_list<Index> bins, const Weights& weights, const Sums& sums,
                const HistogramOptions<Mask, Tallies>& options, const First& samples,
                const Second&... more_samples) {
  using T = Value<Sums>;
  constexpr bool good_sums = is_real<T> && is_output<Exec, Sums, T, 1 + sizeof...(Second)>() &&
                             (!is_present<Tallies> || is_output<Exec, Tallies, T, 1>());
  static_assert(good_sums,
                "lockstep histogram: sums, and tallies of weights, must be accessible Views of one "
                "type, float or double, not const");
  if constexpr (good_sums && check_samples<Exec, Weights, Mask>()) {
    static_assert(rank_of<Weights> == rank_of<First>,
                  "lockstep histogram: samples and weights must have the same rank");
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
}

template <class Exec, class Axes, class Weights, class Sums, class Options, class... Samples>
void sum_on_axes(const char* function, const Exec& exec, Axes axes,
                 std::initializer_list<Index> bins, const Weights& weights, const Sums& sums,
                 const Options& options, const Samples&... samples) {
  const Region region(function);
  const auto sum = [&](const auto& source, const auto& each_weight, const auto& destination) {
    sum_weights(exec, source, each_weight, destination, options.accumulates);
  };
  check_sums(function, exec, sum, axes, bins, weights, sums, options, samples...);
}

}  // namespace lockstep::detail
