// Random ranges of every kind, and the samples that are hardest to place in them.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "histogram/counting.hpp"

namespace test {

template <class T>
T random_bound(Random& random) {
  switch (random.integer(0, 3)) {
    case 0: return static_cast<T>(random.integer(0, 1) != 0 ? 0 : random.integer(-120, 120));
    case 1: return static_cast<T>(random.integer(std::is_signed_v<T> ? -1200 : 0, 1200) / 10.0);
    case 2: return random.bits<T>() / static_cast<T>(1ULL << random.integer(0, 8 * sizeof(T) - 2));
    default: return random.bits<T>();
  }
}

template <class T>
T neighbour(T x, int direction) {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::is_floating_point_v<T>) {
    return std::nextafter(x, static_cast<T>(direction) * Limits::infinity());
  } else {
    return x == (direction < 0 ? Limits::min() : Limits::max()) ? x : static_cast<T>(x + direction);
  }
}

struct Range {
  int count;
  long double lower;
  long double upper;

  lockstep::EvenBins<> bins(lockstep::TopEdge top = lockstep::TopEdge::open) const {
    return {count, lower, upper, top};
  }
  int bin_of(long double x) const { return reference::bin_of(x, count, lower, upper); }
};

/// The bounds are each of type S, float, double or a 64-bit integer, and sometimes very close.
template <class S>
Range random_range(Random& random, int max_log2_bins) {
  const auto draw = [&]() -> long double {
    switch (random.integer(0, 6)) {
      case 0: return random_bound<float>(random);
      case 1: return random_bound<double>(random);
      case 2: return random_bound<std::int64_t>(random);
      default: return random_bound<S>(random);
    }
  };
  for (;;) {
    long double a = draw();
    long double b = draw();
    if (random.integer(0, 5) == 0) {
      S close = random_bound<S>(random);
      a = close;
      for (int steps = random.integer(1, 40); steps > 0; --steps) close = neighbour(close, 1);
      b = close;
    }
    if (std::isfinite(a) && std::isfinite(b) && a != b) {
      return {random.integer(1, 1 << random.integer(0, max_log2_bins)), std::min(a, b),
              std::max(a, b)};
    }
  }
}

/// Up to 40 edges with their neighbours, and the type's extremes.
template <class S>
std::vector<S> hard_samples(const Range& range, Random& random) {
  using Limits = std::numeric_limits<S>;
  std::vector<S> samples = {0,
                            Limits::lowest(),
                            Limits::max(),
                            Limits::infinity(),
                            Limits::quiet_NaN(),
                            static_cast<S>(-Limits::infinity())};
  const auto bins = range.bins();
  for (int i = 0; i <= std::min(range.count, 40); ++i) {
    const int k = range.count <= 40 || i == 0 ? i
                  : i == 1                    ? range.count
                                              : random.integer(1, range.count);
    const S edge = bins.template edge<S>(k);
    samples.insert(samples.end(),
                   {neighbour(edge, -1), edge, neighbour(edge, 1), random.bits<S>()});
  }
  return samples;
}

}  // namespace test
