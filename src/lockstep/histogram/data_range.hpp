// Even bins over the range that the samples have.
#pragma once

#include <cmath>
#include <cstdint>
#include <mutex>

#include <lockstep/histogram/arguments.hpp>

namespace lockstep {
namespace detail {

using NumberRange = Kokkos::MinMaxScalar<std::uint64_t>;

/// The least and the greatest number of some finite samples, found without a branch.
template <class S>
struct Ends {
  using Values = Enumeration<S>;
  using Number = std::conditional_t<sizeof(S) == 8, std::uint64_t, std::uint32_t>;
  Number least = ~Number{0};
  Number greatest = 0;

  LOCKSTEP_INLINE void include(S x, bool is_kept) {
    const Number number = Values::template number<Number>(x);
    // Infinities have the first and the last number, and NaN has none of those between.
    const bool is_finite = !is_real<S> || Number(number - 1) < Number(Values::last - 1);
    const int counts = static_cast<int>(is_kept) & static_cast<int>(is_finite);
    const Number ignored = counts != 0 ? 0 : ~Number{0};
    least = smaller<Number>(least, number | ignored);
    greatest = larger<Number>(greatest, number & ~ignored);
  }

  LOCKSTEP_INLINE void widen(NumberRange& range) const {
    if (least > greatest) return;
    range.min_val = smaller<std::uint64_t>(range.min_val, least);
    range.max_val = larger<std::uint64_t>(range.max_val, greatest);
  }
};

template <class S>
struct FindRange {
  Pixels<S> samples;
  PixelMask mask;

  /// A device thread loads several samples at once.
  static constexpr int share = 8;
  LOCKSTEP_INLINE Index threads() const { return divide_up(samples.size(), Index{share}); }

  LOCKSTEP_INLINE void operator()(Index thread, NumberRange& range) const {
    Ends<S> ends;
    LOCKSTEP_UNROLL
    for (int k = 0; k < share; ++k) {
      const Index i = smaller(thread + k * threads(), samples.size() - 1);
      ends.include(flat(samples, i), mask.data == nullptr || flat(mask, i) != 0);
    }
    ends.widen(range);
  }

  Ends<S> on_host(Index begin, Index end) const {
    Ends<S> ends;
    for (Index first = begin; first < end; first += host_block) {
      const auto count = static_cast<int>(smaller<Index>(host_block, end - first));
      S buffer[host_block];
      std::uint8_t kept[host_block];
      const S* x = contiguous_block(samples, 0, first, count, buffer);
      const std::uint8_t* keeps = mask.data == nullptr
                                      ? static_cast<std::uint8_t*>(memset(kept, 1, count))
                                      : contiguous_block(mask, 0, first, count, kept);
      for (int i = 0; i < count; ++i) ends.include(x[i], keeps[i] != 0);
    }
    return ends;
  }
};

/// The least and the greatest finite sample, as their numbers in the Enumeration. Blocks.
template <class Exec, class Samples, class Mask, class Tallies>
NumberRange find_range(const Exec& exec, const char* function, const Samples& samples,
                       const HistogramOptions<Mask, Tallies>& options) {
  using S = Value<Samples>;
  FindRange<S> find{strided<const S, 2>(samples), {}};
  find.mask = mask_for(function, find.samples, options);
  simplify(find.samples, find.mask);
  NumberRange range;
  const char* label = "lockstep::bins_over_range::reduce";
  const Kokkos::MinMax<std::uint64_t, Kokkos::HostSpace> reducer(range);
  if constexpr (is_host<Exec>) {
    reducer.init(range);
    std::mutex mutex;
    for_each_chunk(exec, label, find.samples.size(), 1 << 15, [&](Index begin, Index end) {
      const auto ends = find.on_host(begin, end);
      const std::lock_guard lock(mutex);
      ends.widen(range);
    });
    if constexpr (!is_synchronous<Exec>) exec.fence();
  } else {
    Kokkos::parallel_reduce(label, Range<Exec>(exec, 0, find.threads()), find, reducer);
    exec.fence();
  }
  return range;
}

template <class S>
EvenBins<S> bins_between(std::int64_t count, std::uint64_t first, std::uint64_t last) {
  using Bins = EvenBins<S>;
  if (first > last) return Bins(count, 0, 1, TopEdge::closed);
  const S least = Enumeration<S>::value(first);
  if (first < last) return Bins(count, least, Enumeration<S>::value(last), TopEdge::closed);
  const DefaultFloatEnvironment environment;
  const Pack<double> x = load_as_double<1>(&least);
  if (is_within(x, 0x1p52)[0]) return Bins(count, (x - 0.5)[0], (x + 0.5)[0], TopEdge::closed);
  // A half would be lost in rounding.
  return x[0] > 0 ? Bins(count, 0, least, TopEdge::closed) : Bins(count, least, 0, TopEdge::closed);
}

}  // namespace detail

/// `count` even bins from the least finite sample to the greatest, with a closed top edge. As in
/// NumPy, equal samples x give [x - 1/2, x + 1/2], and no samples give [0, 1]. Of the options only
/// the mask matters. Blocks.
template <class Exec, class Samples, class Mask = detail::Absent, class Tallies = detail::Absent>
auto bins_over_range(const Exec& exec, const Samples& samples, std::int64_t count,
                     const HistogramOptions<Mask, Tallies>& options = {}) {
  using namespace detail;
  if constexpr (check_samples<Exec, Samples, Mask>()) {
    const Region region("bins_over_range");
    const auto range = find_range(exec, "bins_over_range", samples, options);
    return bins_between<Value<Samples>>(count, range.min_val, range.max_val);
  } else {
    return EvenBins(count, 0, 1);
  }
}

}  // namespace lockstep
