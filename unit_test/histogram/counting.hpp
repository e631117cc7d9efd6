// Counts on a backend and by the reference.
#pragma once

#include <cstdint>
#include <vector>

#include <lockstep/histogram.hpp>

#include "reference/histogram.hpp"
#include "support/backends.hpp"
#include "support/buffer.hpp"
#include "support/expect.hpp"
#include "support/random.hpp"

namespace test {

/// The bins, and then the tallies of samples below, above and NaN.
using Counts = std::vector<std::int64_t>;

template <class Backend, class View, class Bins, class Options = lockstep::HistogramOptions<>>
Counts count_view(const View& samples, const Bins& bins, Options options = {}) {
  const Buffer<std::int64_t, Backend> counts(bins.count() + 3, 99);
  lockstep::histogram(Backend::exec(), samples, bins,
                      counts.template strided<std::int64_t*>(0, bins.count(), 1),
                      options.tallies(counts.template strided<std::int64_t*>(bins.count(), 3, 1)));
  return counts.download();
}

template <class Backend, class S, class Bins>
Counts count(const std::vector<S>& samples, const Bins& bins) {
  return count_view<Backend>(Buffer<S, Backend>(samples).view(), bins);
}

template <class S>
Counts expected_counts(const std::vector<S>& samples, int n, long double lower, long double upper) {
  Counts counts(n + 3);
  for (const S x : samples) {
    const int bin = reference::bin_of(x, n, lower, upper);
    ++counts[bin < 0 ? n : bin >= n ? bin + 1 : bin];
  }
  return counts;
}

}  // namespace test
