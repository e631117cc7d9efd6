#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <lockstep/core/checks.hpp>
#include <lockstep/histogram/enumeration.hpp>
#include <lockstep/histogram/even_rule.hpp>

namespace lockstep {

namespace detail {

template <class T>
Exact exact_bound(T bound) {
  static_assert(std::is_arithmetic_v<T>, "lockstep::EvenBins: lower and upper must be numbers");
  if constexpr (std::is_same_v<T, long double>) {
    if (!std::isfinite(bound)) return exact(static_cast<double>(bound));
    int exponent = 0;
    const T significand = std::ldexp(std::frexp(std::fabs(bound), &exponent), 64);
    if (significand != std::trunc(significand) || exponent < -1073) {
      reject("EvenBins", "a long double bound must have at most 64 bits, in the range of double");
    }
    return {static_cast<std::uint64_t>(significand), exponent - 64, bound < 0};
  } else {
    return exact(bound);
  }
}

template <class Lower, class Upper>
using EdgeType = std::conditional_t<is_sample<std::common_type_t<Lower, Upper>>,
                                    std::common_type_t<Lower, Upper>, double>;

}  // namespace detail

/// `count` bins of equal width. A sample x in [lower, upper) belongs to bin
/// floor(count (x - lower) / (upper - lower)), in exact arithmetic on the stored values.
/// Make it on the host; its other members work in kernels too.
template <class Edge = double>
class EvenBins {
 public:
  template <class Lower, class Upper>
  EvenBins(std::int64_t count, Lower lower, Upper upper, TopEdge top = TopEdge::open)
      : rule_(count, detail::exact_bound(lower), detail::exact_bound(upper),
              top == TopEdge::closed) {}

  LOCKSTEP_INLINE int count() const { return rule_.bins(); }

  /// x's bin. It is -1 below the range, count() above it, and count() + 1 for NaN.
  template <class T>
  LOCKSTEP_INLINE int index(T x) const {
    return rule_.lone_bin(x);
  }

  /// The smallest T in bin k or above, or the largest T if there is none.
  template <class T = Edge>
  KOKKOS_INLINE_FUNCTION T edge(int k) const {
    using Values = detail::Enumeration<T>;
    std::uint64_t low = 0;
    std::uint64_t high = Values::last;
    const std::uint64_t guess = Values::number_near(rule_.rough_edge(k));
    for (int step = 0; low < high; ++step) {
      // The first two steps try to enclose the guess.
      const std::uint64_t probe = step < 2 ? guess - 2 + 4 * step : low + (high - low) / 2;
      if (probe < low || probe >= high) continue;
      if (index(Values::value(probe)) >= k) {
        high = probe;
      } else {
        low = probe + 1;
      }
    }
    return Values::value(low);
  }

  /// For lockstep's own use.
  const detail::EvenRule& rule() const { return rule_; }

 private:
  detail::EvenRule rule_;
};

template <class Lower, class Upper>
EvenBins(std::int64_t, Lower, Upper, TopEdge = TopEdge::open)
    -> EvenBins<detail::EdgeType<Lower, Upper>>;

}  // namespace lockstep
