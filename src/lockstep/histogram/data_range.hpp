// Even bins over the range that the samples have.
#pragma once

#include <cmath>
#include <cstdint>

#include <lockstep/core/reduce.hpp>
#include <lockstep/histogram/arguments.hpp>

namespace lockstep {
namespace detail {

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

  LOCKSTEP_INLINE void merge(Ends other) {
    least = smaller(least, other.least);
    greatest = larger(greatest, other.greatest);
  }
};

template <class S>
struct FindEnds {
  using Result = Ends<S>;
  Pixels<S> samples;
  PixelMask mask;

  Result of_chunk(Index begin, Index end) const {
    Result ends;
    for_each_block(begin, end, [&](Index first, int count) {
      S buffer[host_block];
      const S* x = contiguous_block(samples, 0, first, count, buffer);
      Result of_block;
      if (mask.data == nullptr) {
        for (int i = 0; i < count; ++i) of_block.include(x[i], true);
      } else {
        std::uint8_t mask_buffer[host_block];
        const std::uint8_t* kept = contiguous_block(mask, 0, first, count, mask_buffer);
        for (int i = 0; i < count; ++i) of_block.include(x[i], kept[i] != 0);
      }
      ends.merge(of_block);
    });
    return ends;
  }

  LOCKSTEP_INLINE Result of_share(Index thread, Index threads) const {
    Result ends;
    const Index size = samples.size();
#ifdef KOKKOS_ENABLE_CUDA
    constexpr int width = Wide<S>::size;
    if (mask.data == nullptr && samples.extents[0] == 1 && samples.strides[1] == 1 &&
        size >= width) {
      if (thread < width) {
        ends.include(samples.data[thread], true);
        ends.include(samples.data[size - 1 - thread], true);
      }
      const Index unaligned = (0 - reinterpret_cast<std::uintptr_t>(samples.data)) % 16 / sizeof(S);
      const auto* words = reinterpret_cast<const uint4*>(samples.data + unaligned);
      visit_share(thread, threads, (size - unaligned) / width, [&](Index i) {
        for (const S x : bit_cast<Wide<S>>(load_read_only(words + i)).values) ends.include(x, true);
      });
      return ends;
    }
#endif
    visit_share(thread, threads, size, [&](Index i) {
      ends.include(flat(samples, i), mask.data == nullptr || flat(mask, i) != 0);
    });
    return ends;
  }

 private:
  /// Seeing the last item again does no harm, so no branch keeps a thread's loads apart.
  template <class Visit>
  static LOCKSTEP_INLINE void visit_share(Index thread, Index threads, Index count,
                                          const Visit& visit) {
    constexpr int loads_in_flight = 4;
    LOCKSTEP_NO_UNROLL
    for (Index i = thread; i < count; i += loads_in_flight * threads) {
      LOCKSTEP_UNROLL
      for (int k = 0; k < loads_in_flight; ++k) visit(smaller(i + k * threads, count - 1));
    }
  }
};

/// Blocks.
template <class Exec, class Samples, class Mask, class Tallies>
Ends<Value<Samples>> find_ends(const Exec& exec, const char* function, const Samples& samples,
                               const HistogramOptions<Mask, Tallies>& options) {
  using S = Value<Samples>;
  FindEnds<S> find{strided<const S, 2>(samples), {}};
  find.mask = mask_for(function, find.samples, options);
  simplify(find.samples, find.mask);
  return reduce(exec, "lockstep::bins_over_range::reduce", find.samples.size(), 1 << 15, find);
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
    const auto ends = find_ends(exec, "bins_over_range", samples, options);
    return bins_between<Value<Samples>>(count, ends.least, ends.greatest);
  } else {
    return EvenBins(count, 0, 1);
  }
}

}  // namespace lockstep
