#pragma once

#include <numeric>
#include <string>
#include <vector>

#include <lockstep/core/checks.hpp>
#include <lockstep/core/extended.hpp>
#include <lockstep/core/slab.hpp>
#include <lockstep/core/transfer.hpp>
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

/// An even grid over the edges. The cell of a number never falls as the number rises.
struct Guide {
  double half_first;
  double scale;
  int last_cell;

  template <int Lanes>
  LOCKSTEP_INLINE Indices<Lanes> cell_of(Pack<double, Lanes> x) const {
    using P = Pack<double, Lanes>;
    // In halves, so that the distance is finite.
    return nearest_index(fma(x, 0.5, -half_first), P(scale), last_cell).integer;
  }
};

/// A binary search among the edges that share the sample's cell, which are seldom more than one.
struct EdgeRule {
  const TwoDoubles* edges;
  /// How many edges lie in earlier cells, for each cell and one more.
  const int* edges_before;
  Guide guide;
  int count;
  bool closed;

  LOCKSTEP_INLINE int bins() const { return count; }

  LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
  template <int Lanes, class S, class Take>
  LOCKSTEP_INLINE void for_each_slot(const S* samples, int size, const Take& take) const {
    for (int i = 0; i < size; ++i) take(i, Slots<1>(slot(comparable(samples[i]))));
  }

 private:
  LOCKSTEP_INLINE int slot(TwoDoubles x) const {
    if (LOCKSTEP_UNLIKELY(is_nan(Pack<double>(x.high))[0])) return count + nan_slot;
    const int cell = guide.cell_of<1>(x.high)[0];
    // Beyond the last edge's cell, that edge will do.
    int passed = smaller(edges_before[cell], count);
    for (int left = edges_before[cell + 1] - passed; LOCKSTEP_UNLIKELY(left > 1); left -= left / 2)
      passed += left / 2 * static_cast<int>(edges[passed + left / 2].high <= x.high);
    const double nearest = edges[passed].high;
    passed += static_cast<int>(nearest <= x.high);
    if (LOCKSTEP_LIKELY(nearest != x.high)) return passed;
    while (passed > 0 && x < edges[passed - 1]) --passed;
    return closed && passed > count && !(edges[count] < x) ? count : passed;
  }
};

/// Returns `edges_before`.
inline std::vector<int> make_guide(const std::vector<TwoDoubles>& edges, Guide& guide) {
  using P = Pack<double>;
  const DefaultFloatEnvironment environment;
  guide.half_first = (P(edges.front().high) * 0.5)[0];
  guide.last_cell = static_cast<int>(smaller<std::size_t>(4 * edges.size(), 1 << 22));
  const P ideal = P(guide.last_cell) / fma(P(edges.back().high), 0.5, -guide.half_first);
  // With a power of two, all backends round the product alike.
  const P scale = P::from_bits(ideal.bits() & Format<double>::infinity);
  guide.scale = all(is_finite(scale) & !is_zero(scale)) ? scale[0] : 1;
  std::vector<int> before(guide.last_cell + 2);
  for (const TwoDoubles& edge : edges) ++before[guide.cell_of<1>(edge.high)[0] + 1];
  std::partial_sum(before.begin(), before.end(), before.begin());
  return before;
}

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
    const std::vector<int> before = make_guide(checked, rule_.guide);
    TwoDoubles* own_edges = nullptr;
    int* own_before = nullptr;
    storage_ = allocate_slab(exec, "lockstep::EdgeBins::edges",
                             {{own_edges, static_cast<Index>(checked.size())},
                              {own_before, static_cast<Index>(before.size())}});
    upload(exec, checked, own_edges);
    upload(exec, before, own_before);
    rule_ = {own_edges, own_before, rule_.guide, static_cast<int>(checked.size()) - 1,
             top == TopEdge::closed};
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

  detail::Slab<Exec> storage_;
  detail::EdgeRule rule_{};
};

}  // namespace lockstep
