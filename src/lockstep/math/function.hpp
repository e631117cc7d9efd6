// The forms that a function of packs can have:
//
//   f(x...)                                  for all arguments, or
//   F::attempt(x...) and F::anywhere(x...)   a fast form for usual arguments and a slow one for all
//
// Where the attempt is valid, both give the same bits, so no lane depends on its neighbours.
#pragma once

#include <type_traits>

#include <lockstep/core/pack_math.hpp>

namespace lockstep::detail {

/// The result of a function with two.
template <class P>
struct Both {
  P first;
  P second;
};

template <class Condition, class Value>
struct Attempt {
  Condition valid;
  Value value;
};

template <class Condition, class Value>
LOCKSTEP_INLINE Attempt<Condition, Value> valid_if(Condition valid, Value value) {
  return {valid, value};
}

template <class F, class... P>
constexpr auto has_attempt(int /*preferred*/) -> decltype(F::attempt(std::declval<P>()...), true) {
  return true;
}
template <class F, class... P>
constexpr bool has_attempt(...) {
  return false;
}

template <class F, class... P>
constexpr bool is_attempted = has_attempt<F, P...>(0);

/// Nothing can be fused with such a function, so a caller's loop over it may be vectorized.
template <class F, class = void>
inline constexpr bool is_one_instruction = false;
template <class F>
inline constexpr bool is_one_instruction<F, std::enable_if_t<F::is_one_instruction>> = true;

/// Such a function is bound by latency, so a CPU gives it two packs at a time.
template <class F, class = void>
inline constexpr bool is_long_chain = false;
template <class F>
inline constexpr bool is_long_chain<F, std::enable_if_t<F::is_long_chain>> = true;

/// Whether a shortcut for some arguments pays, which it does not where lanes go in step.
template <class P>
constexpr bool takes_shortcuts = P::lanes < host_lanes<typename P::value_type>;

template <class F, class... P>
LOCKSTEP_COLD auto apply_anywhere(P... x) {
  return F::anywhere(x...);
}

LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
template <class F, class... P>
LOCKSTEP_INLINE auto apply([[maybe_unused]] const F& f, P... x) {
  if constexpr (is_attempted<F, P...>) {
    const auto attempt = F::attempt(x...);
    return LOCKSTEP_LIKELY(all(attempt.valid)) ? attempt.value : apply_anywhere<F>(x...);
  } else {
    return f(x...);
  }
}

/// The magnitude of `value` with the sign of x.
template <class P>
LOCKSTEP_INLINE P with_sign_of(P x, P value) {
  return P::from_bits(magnitude_bits(value) | sign_bit(x));
}

}  // namespace lockstep::detail
