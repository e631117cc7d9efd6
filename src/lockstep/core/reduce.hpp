// Reductions of integers. They block.
#pragma once

#include <limits>

#include <lockstep/core/atomics.hpp>
#include <lockstep/core/launch.hpp>

namespace lockstep::detail {

constexpr Index no_index = std::numeric_limits<Index>::max();

template <class Term, bool Sums>
struct Reduction {
  Term term;

  LOCKSTEP_INLINE void operator()(Index i, Index& result) const {
    const auto value = static_cast<Index>(term(i));
    result = Sums ? result + value : smaller(result, value);
  }
};

template <bool Sums, class Exec, class Term>
Index reduce(const Exec& exec, const char* label, Index count, const Term& term) {
  constexpr Index identity = Sums ? 0 : no_index;
  const Reduction<Term, Sums> reduction{term};
  Index result = identity;
  if constexpr (is_host<Exec>) {
    for_each_chunk(exec, label, count, 2048, [=, all = &result](Index begin, Index end) {
      Index part = identity;
      for (Index i = begin; i < end; ++i) reduction(i, part);
      if constexpr (Sums) {
        fetch_add(all, part);
      } else {
        lower_to(all, part);
      }
    });
    if constexpr (!is_synchronous<Exec>) exec.fence();
  } else if (count > 0) {
    using Reducer = std::conditional_t<Sums, Kokkos::Sum<Index>, Kokkos::Min<Index>>;
    Kokkos::parallel_reduce(label, Range<Exec>(exec, 0, count), reduction, Reducer(result));
    exec.fence();
  }
  return result;
}

template <class Exec, class Term>
Index sum_of(const Exec& exec, const char* label, Index count, const Term& term) {
  return reduce<true>(exec, label, count, term);
}

/// `no_index` if count is 0.
template <class Exec, class Term>
Index lowest_of(const Exec& exec, const char* label, Index count, const Term& term) {
  return reduce<false>(exec, label, count, term);
}

template <class Term>
struct Negated {
  Term term;
  LOCKSTEP_INLINE Index operator()(Index i) const { return -static_cast<Index>(term(i)); }
};

/// At least 0.
template <class Exec, class Term>
Index highest_of(const Exec& exec, const char* label, Index count, const Term& term) {
  return larger<Index>(0, -lowest_of(exec, label, count, Negated<Term>{term}));
}

}  // namespace lockstep::detail
