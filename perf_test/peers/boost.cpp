#include <boost/histogram.hpp>

#include "peers/declarations.hpp"

namespace bench {

// One channel only. Dense storage and filling from a whole array are Boost's fastest way.
template <class S>
Timed boost_histogram(Counting<S> p) {
  namespace bh = boost::histogram;
  auto histogram = bh::make_histogram_with(std::vector<unsigned>(),
                                           bh::axis::regular<>(p.bins, p.lower, p.upper));
  // It takes arrays of double only, so others are converted beforehand.
  return {[p, histogram, samples = std::vector<double>(p.samples, p.samples + p.pixels)]() mutable {
    histogram.reset();
    histogram.fill(samples);
    std::copy_n(bh::unsafe_access::storage(histogram).begin() + 1, p.bins, p.counts);
  }};
}

template Timed boost_histogram(Counting<std::uint8_t>);
template Timed boost_histogram(Counting<std::uint16_t>);
template Timed boost_histogram(Counting<std::int32_t>);
template Timed boost_histogram(Counting<float>);
template Timed boost_histogram(Counting<double>);

}  // namespace bench
