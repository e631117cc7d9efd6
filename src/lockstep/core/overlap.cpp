#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <vector>

#include <lockstep/core/overlap.hpp>

namespace lockstep::detail {
namespace {

// One dimension of the search: any multiple of `stride` up to `steps` times it.
struct Term {
  std::int64_t stride;
  std::int64_t steps;
  std::int64_t reach_of_rest;
  std::int64_t divisor_of_rest;
};

// Whether multiples of the terms from `first` on can add up to `target`. Subviews of one array
// leave a few candidates a term. Past the budget the answer is yes, which errs on the safe side.
// NOLINTNEXTLINE(misc-no-recursion): one level a dimension.
bool reachable(const std::vector<Term>& terms, std::size_t first, std::int64_t target,
               int& budget) {
  const Term& term = terms[first];
  const std::int64_t most = std::min(term.steps, target / term.stride);
  if (first + 1 == terms.size()) return most * term.stride == target;
  for (std::int64_t steps = most; steps >= 0; --steps) {
    const std::int64_t rest = target - steps * term.stride;
    if (rest > term.reach_of_rest) break;
    if (--budget < 0) return true;
    if (rest % term.divisor_of_rest == 0 && reachable(terms, first + 1, rest, budget)) return true;
  }
  return false;
}

// Whether a byte offset in a, plus one in b counted from its end, can be `target`.
bool offsets_meet(const Footprint& a, const Footprint& b, std::int64_t target) {
  std::map<std::int64_t, std::int64_t, std::greater<>> steps_by_stride;
  std::int64_t common_divisor = 0;
  for (const Footprint* view : {&a, &b}) {
    for (int d = 0; d < view->rank; ++d) {
      if (view->extents[d] == 1 || view->stride_bytes[d] == 0) continue;
      steps_by_stride[view->stride_bytes[d]] += view->extents[d] - 1;
      common_divisor = std::gcd(common_divisor, view->stride_bytes[d]);
    }
  }
  if (steps_by_stride.empty()) return true;
  std::vector<Term> terms;
  terms.reserve(steps_by_stride.size());
  for (const auto& [stride, steps] : steps_by_stride) terms.push_back({stride, steps, 0, 0});
  for (std::size_t i = terms.size() - 1; i > 0; --i) {
    terms[i - 1].reach_of_rest = terms[i].reach_of_rest + terms[i].stride * terms[i].steps;
    terms[i - 1].divisor_of_rest = std::gcd(terms[i].divisor_of_rest, terms[i].stride);
  }
  int budget = 1 << 20;
  for (std::int64_t within = 0; within <= a.element_bytes + b.element_bytes - 2; ++within) {
    const std::int64_t rest = target - within;
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): there is a term, and strides are positive.
    if (rest >= 0 && rest % common_divisor == 0 && reachable(terms, 0, rest, budget)) return true;
  }
  return false;
}

}  // namespace

bool coincide(const Footprint& a, const Footprint& b) {
  if (a.address != b.address || a.element_bytes != b.element_bytes || a.rank != b.rank) {
    return false;
  }
  for (int d = 0; d < a.rank; ++d) {
    if (a.extents[d] != b.extents[d]) return false;
    if (a.extents[d] > 1 && a.stride_bytes[d] != b.stride_bytes[d]) return false;
  }
  return true;
}

bool overlap(const Footprint& a, const Footprint& b) {
  if (a.span_bytes == 0 || b.span_bytes == 0) return false;
  const std::uintptr_t end_of_b = b.address + b.span_bytes;
  if (a.address >= end_of_b || b.address >= a.address + a.span_bytes) return false;
  return offsets_meet(a, b, static_cast<std::int64_t>(end_of_b - 1 - a.address));
}

}  // namespace lockstep::detail
