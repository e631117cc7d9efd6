#pragma once

#include <string>
#include <vector>

#include <lockstep/core/checks.hpp>
#include <lockstep/core/extended.hpp>
#include <lockstep/histogram/exact.hpp>
#include <lockstep/histogram/slots.hpp>

namespace lockstep {
namespace detail {

/// The nearest double and what is left. Such pairs are ordered like the numbers that they hold.
template <class T>
LOCKSTEP_INLINE TwoDoubles comparable(T x) {
  if constexpr (is_long_integer<T>) {
    const TwoDoubles parts = split_significand(exact(x));
    const auto sum = exact_ordered_sum<Pack<double>>(parts.high, parts.low);
    return {sum.high[0], sum.low[0]};
  } else {
    return {load_as_double<1>(&x)[0], 0};
  }
}

LOCKSTEP_INLINE bool operator<(TwoDoubles a, TwoDoubles b) {
  return a.high < b.high || (a.high == b.high && a.low < b.low);
}

/// A binary search among the edges.
struct EdgeRule {
  const TwoDoubles* edges;
  int count;
  bool closed;

  LOCKSTEP_INLINE int bins() const { return count; }

  template <int Lanes, class S, class Take>
  LOCKSTEP_INLINE void for_each_slot(const S* samples, int size, const Take& take) const {
    for (int i = 0; i < size; i += Lanes) {
      // Several searches side by side hide each other's latency.
      TwoDoubles x[Lanes];
      int passed[Lanes] = {};
      LOCKSTEP_UNROLL
      for (int lane = 0; lane < Lanes; ++lane) x[lane] = comparable(samples[i + lane]);
      for (int left = count + 2; left > 1; left -= left / 2) {
        LOCKSTEP_UNROLL
        for (int lane = 0; lane < Lanes; ++lane) {
          passed[lane] +=
              left / 2 * static_cast<int>(edges[passed[lane] + left / 2 - 1].high <= x[lane].high);
        }
      }
      LOCKSTEP_UNROLL
      for (int lane = 0; lane < Lanes; ++lane)
        take(i + lane, Slots<1>(settle(x[lane], passed[lane])));
    }
  }

 private:
  LOCKSTEP_INLINE int settle(TwoDoubles x, int passed) const {
    if (is_nan(Pack<double>(x.high))[0]) return count + nan_slot;
    while (passed > 0 && x < edges[passed - 1]) --passed;
    return closed && passed > count && !(edges[count] < x) ? count : passed;
  }
};

}  // namespace detail

/// Bins between given edges: bin k is [edge k, edge k + 1), compared exactly whatever the types.
/// It keeps a copy of the edges in the execution space's memory.
template <class Exec>
class EdgeBins {
 public:
  /// The edges are finite and strictly ascending. Blocks.
  template <class T>
  EdgeBins(const Exec& exec, const std::vector<T>& edges, TopEdge top = TopEdge::open) {
    using namespace detail;
    static_assert(is_execution_space<Exec> && is_sample<T>,
                  "lockstep::EdgeBins: it takes an execution space, and edges that are integers, "
                  "float or double");
    const Region region("EdgeBins");
    const std::vector<TwoDoubles> checked = check(edges);
    storage_ = allocate<double>(exec, "lockstep::EdgeBins::edges", 2 * checked.size());
    Kokkos::deep_copy(exec, storage_,
                      Borrowed<const double, Kokkos::HostSpace>(&checked[0].high, storage_.size()));
    exec.fence();
    rule_ = {reinterpret_cast<const TwoDoubles*>(storage_.data()),
             static_cast<int>(checked.size()) - 1, top == TopEdge::closed};
  }

  LOCKSTEP_INLINE int count() const { return rule_.bins(); }

  /// As EvenBins::index, in code that can access the execution space's memory.
  template <class T>
  LOCKSTEP_INLINE int index(T x) const {
    return detail::slot_of(rule_, x) - 1;
  }

  /// For lockstep's own use.
  const detail::EdgeRule& rule() const { return rule_; }

 private:
  template <class T>
  static std::vector<detail::TwoDoubles> check(const std::vector<T>& edges) {
    using namespace detail;
    const DefaultFloatEnvironment environment;
    if (edges.size() < 2 || edges.size() - 1 > max_bins) {
      reject("EdgeBins", "there are " + std::to_string(edges.size()) +
                             " edges, but there must be from 2 to 2^30 + 1");
    }
    std::vector<TwoDoubles> result;
    for (const T edge : edges) {
      const TwoDoubles x = comparable(edge);
      const bool finite = is_finite(Pack<double>(x.high))[0];
      if (!finite || !(result.empty() || result.back() < x)) {
        reject("EdgeBins",
               "edge " + std::to_string(result.size()) +
                   (finite ? " is not greater than the one before" : " is not a finite number"));
      }
      result.push_back(x);
    }
    return result;
  }

  detail::Array<double, Exec> storage_;
  detail::EdgeRule rule_{};
};

}  // namespace lockstep
