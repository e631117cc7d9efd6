// Even bins over the range that the samples have.
#pragma once

#include <cmath>
#include <cstdint>

#include <lockstep/histogram/arguments.hpp>

namespace lockstep {
namespace detail {

template <class S>
struct FindRange {
  using Values = Enumeration<S>;
  Pixels<S> samples;
  PixelMask mask;

  LOCKSTEP_INLINE void operator()(Index i, Kokkos::MinMaxScalar<std::uint64_t>& range) const {
    const S x = flat(samples, i);
    if constexpr (is_real<S>) {
      if (!is_finite(Pack<S>(x))[0]) return;
    }
    if (mask.data != nullptr && flat(mask, i) == 0) return;
    range.min_val = smaller(range.min_val, Values::number(x));
    range.max_val = larger(range.max_val, Values::number(x));
  }
};

/// The least and the greatest finite sample, as their numbers in the Enumeration. Blocks.
template <class Exec, class Samples, class Mask, class Tallies>
Kokkos::MinMaxScalar<std::uint64_t> find_range(const Exec& exec, const char* function,
                                               const Samples& samples,
                                               const HistogramOptions<Mask, Tallies>& options) {
  using S = Value<Samples>;
  FindRange<S> find{strided<const S, 2>(samples), {}};
  find.mask = mask_for(function, find.samples, options);
  simplify(find.samples, find.mask);
  Kokkos::MinMaxScalar<std::uint64_t> range;
  Kokkos::parallel_reduce("lockstep::bins_over_range::reduce",
                          Range<Exec>(exec, 0, find.samples.size()), find,
                          Kokkos::MinMax<std::uint64_t, Kokkos::HostSpace>(range));
  exec.fence();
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
