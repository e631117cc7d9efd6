// Elementwise math under the <cmath> names. See docs/math.md.
//
//   y = lockstep::exp(x);                     on the host or in any kernel
//   lockstep::exp(exec, x, y);                over Views; does not block
//   lockstep::pow(exec, base, exponent, y);
#pragma once

#include <type_traits>

#include <lockstep/math/instances.hpp>

namespace lockstep::detail {

template <class T>
constexpr bool is_at_most_double = is_real<T> || std::is_integral_v<T>;

/// As in <cmath>: float if every argument is one, and otherwise double.
template <class... T>
using Promoted =
    std::enable_if_t<(std::is_arithmetic_v<T> && ...),
                     std::conditional_t<(std::is_same_v<T, float> && ...), float, double>>;

template <class F, class... T>
LOCKSTEP_INLINE Promoted<T...> evaluate(T... x) {
  static_assert((is_at_most_double<T> && ...),
                "lockstep math: an argument is a long double, which GPUs do not have");
  if constexpr (std::is_same_v<Promoted<T...>, float>) {
    return F{}(admit(x)...)[0];
  } else {
    return F{}(admit(load_as_double<1>(&x)[0])...)[0];
  }
}

}  // namespace lockstep::detail

#define LOCKSTEP_DEFINE_WITH_1_INPUT(name, Function)                                    \
  template <class T>                                                                    \
  LOCKSTEP_INLINE detail::Promoted<T> name(T x) {                                       \
    return detail::evaluate<detail::Function>(x);                                       \
  }                                                                                     \
  template <class Exec, class X, class Y>                                               \
  void name(const Exec& exec, const X& x, const Y& y) {                                 \
    detail::map_views<detail::Function>(#name, "lockstep::" #name "::map", exec, y, x); \
  }

#define LOCKSTEP_DEFINE_WITH_2_INPUT(name, Function)                                       \
  template <class A, class B>                                                              \
  LOCKSTEP_INLINE detail::Promoted<A, B> name(A a, B b) {                                  \
    return detail::evaluate<detail::Function>(a, b);                                       \
  }                                                                                        \
  template <class Exec, class A, class B, class Y>                                         \
  void name(const Exec& exec, const A& a, const B& b, const Y& y) {                        \
    detail::map_views<detail::Function>(#name, "lockstep::" #name "::map", exec, y, a, b); \
  }

#define LOCKSTEP_DEFINE(unused, name, Function, inputs) \
  LOCKSTEP_DEFINE_WITH_##inputs##_INPUT(name, Function)

namespace lockstep {
LOCKSTEP_FOR_EACH_MATH_FUNCTION(LOCKSTEP_DEFINE, unused)
}

#undef LOCKSTEP_DEFINE
#undef LOCKSTEP_DEFINE_WITH_1_INPUT
#undef LOCKSTEP_DEFINE_WITH_2_INPUT
