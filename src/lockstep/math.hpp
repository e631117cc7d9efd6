// Elementwise math under the <cmath> names. See docs/math.md. No call blocks.
//
//   y = lockstep::exp(x);                       on the host or in any kernel
//   lockstep::exp(exec, x, y);                  over Views
//   lockstep::pow(exec, base, exponent, y);     either input may be a number
//   lockstep::transform(exec, f, x, y);         one fused pass
#pragma once

#include <type_traits>

#include <lockstep/math/instances.hpp>

namespace lockstep {

#define LOCKSTEP_DEFINE(is_predicate, name, Function, inputs)                                     \
  template <class Exec, class... Arguments,                                                       \
            std::enable_if_t<sizeof...(Arguments) == inputs + 1 && !detail::is_data<Exec>, int> = \
                0>                                                                                \
  void(name)(const Exec& exec, const Arguments&... inputs_and_output) {                           \
    detail::map_arguments<is_predicate>(#name, "lockstep::" #name "::map", exec,                  \
                                        detail::Function{}, inputs_and_output...);                \
  }                                                                                               \
  LOCKSTEP_REFUSE_WITHOUT_INSTANCE(name)
LOCKSTEP_FOR_EACH_MATH_FUNCTION(LOCKSTEP_DEFINE, false)
LOCKSTEP_FOR_EACH_PREDICATE(LOCKSTEP_DEFINE, true)
#undef LOCKSTEP_DEFINE

template <class Exec, class X, class Sines, class Cosines>
void sincos(const Exec& exec, const X& x, const Sines& sines, const Cosines& cosines) {
  detail::map_into<false, 2>("sincos", "lockstep::sincos::map", exec, detail::SinCos{}, sines,
                             cosines, x);
}

/// Sets each element of the last argument to f of the elements of those before it. f is generic:
/// it gets one Simd value for each input, and may use their operators, `select` and the functions
/// of this header.
template <class Exec, class F, class Input, class... More>
void transform(const Exec& exec, const F& f, const Input& input,
               const More&... more_inputs_and_output) {
  static_assert(sizeof...(More) >= 1,
                "lockstep::transform: it takes a function, one or more inputs, and an output");
  detail::map_arguments<false>("transform", "lockstep::transform::map", exec, detail::OnSimd<F>{f},
                               input, more_inputs_and_output...);
}

LOCKSTEP_REFUSE_WITHOUT_INSTANCE(sincos)

}  // namespace lockstep
