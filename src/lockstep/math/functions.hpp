// The elementwise functions, and their forms for numbers and for Simd values.
#pragma once

#include <cstdint>
#include <type_traits>

#include <lockstep/math/erf.hpp>
#include <lockstep/math/exact.hpp>
#include <lockstep/math/hyperbolic.hpp>
#include <lockstep/math/inverse_hyperbolic.hpp>
#include <lockstep/math/inverse_trigonometric.hpp>
#include <lockstep/math/pow.hpp>
#include <lockstep/math/remainders.hpp>
#include <lockstep/math/roots.hpp>
#include <lockstep/math/simd.hpp>
#include <lockstep/math/sin_cos.hpp>

// Each list calls F(..., public name, function object, number of inputs).
// clang-format off
#define LOCKSTEP_FOR_EACH_EXACT_FUNCTION(F, ...) \
  F(__VA_ARGS__, abs, Abs, 1)                    \
  F(__VA_ARGS__, ceil, Ceil, 1)                  \
  F(__VA_ARGS__, floor, Floor, 1)                \
  F(__VA_ARGS__, trunc, Trunc, 1)                \
  F(__VA_ARGS__, round, RoundHalfAway, 1)        \
  F(__VA_ARGS__, nearbyint, Nearbyint, 1)        \
  F(__VA_ARGS__, sqrt, Sqrt, 1)                  \
  F(__VA_ARGS__, copysign, Copysign, 2)          \
  F(__VA_ARGS__, fmin, Fmin, 2)                  \
  F(__VA_ARGS__, fmax, Fmax, 2)                  \
  F(__VA_ARGS__, fmod, Fmod, 2)                  \
  F(__VA_ARGS__, remainder, Remainder, 2)        \
  F(__VA_ARGS__, fma, Fma, 3)

#define LOCKSTEP_FOR_EACH_INEXACT_FUNCTION(F, ...) \
  F(__VA_ARGS__, rsqrt, Rsqrt, 1)                  \
  F(__VA_ARGS__, cbrt, Cbrt, 1)                    \
  F(__VA_ARGS__, hypot, Hypot, 2)                  \
  F(__VA_ARGS__, exp, Exp, 1)                      \
  F(__VA_ARGS__, exp2, Exp2, 1)                    \
  F(__VA_ARGS__, expm1, Expm1, 1)                  \
  F(__VA_ARGS__, log, Log, 1)                      \
  F(__VA_ARGS__, log2, Log2, 1)                    \
  F(__VA_ARGS__, log10, Log10, 1)                  \
  F(__VA_ARGS__, log1p, Log1p, 1)                  \
  F(__VA_ARGS__, pow, Pow, 2)                      \
  F(__VA_ARGS__, sin, Sin, 1)                      \
  F(__VA_ARGS__, cos, Cos, 1)                      \
  F(__VA_ARGS__, tan, Tan, 1)                      \
  F(__VA_ARGS__, asin, Asin, 1)                    \
  F(__VA_ARGS__, acos, Acos, 1)                    \
  F(__VA_ARGS__, atan, Atan, 1)                    \
  F(__VA_ARGS__, atan2, Atan2, 2)                  \
  F(__VA_ARGS__, sinh, Sinh, 1)                    \
  F(__VA_ARGS__, cosh, Cosh, 1)                    \
  F(__VA_ARGS__, tanh, Tanh, 1)                    \
  F(__VA_ARGS__, asinh, Asinh, 1)                  \
  F(__VA_ARGS__, acosh, Acosh, 1)                  \
  F(__VA_ARGS__, atanh, Atanh, 1)                  \
  F(__VA_ARGS__, erf, Erf, 1)                      \
  F(__VA_ARGS__, erfc, Erfc, 1)

#define LOCKSTEP_FOR_EACH_PREDICATE(F, ...) \
  F(__VA_ARGS__, isnan, IsNan, 1)           \
  F(__VA_ARGS__, isinf, IsInf, 1)           \
  F(__VA_ARGS__, isfinite, IsFinite, 1)
// clang-format on

/// Those with one real result.
#define LOCKSTEP_FOR_EACH_MATH_FUNCTION(...) \
  LOCKSTEP_FOR_EACH_EXACT_FUNCTION(__VA_ARGS__) LOCKSTEP_FOR_EACH_INEXACT_FUNCTION(__VA_ARGS__)

namespace lockstep {
namespace detail {

template <class T>
inline constexpr bool is_simd = false;
template <class T, int Lanes>
inline constexpr bool is_simd<Simd<T, Lanes>> = true;

template <class... T>
using IfNumbers = std::enable_if_t<((std::is_arithmetic_v<T> || is_simd<T>)&&...), int>;

template <class T>
constexpr bool is_at_most_double = is_real<T> || std::is_integral_v<T> || is_simd<T>;

/// As in <cmath>, the arguments become float if every one is, and otherwise double. If one is a
/// Simd value, they all become that.
template <class F, class... T>
LOCKSTEP_INLINE auto evaluate(T... x) {
  static_assert((is_at_most_double<T> && ...),
                "lockstep math: an argument is a long double, which GPUs do not have");
  if constexpr ((is_simd<T> || ...)) {
    return apply(F{}, std::common_type_t<T...>(x).pack...);
  } else {
    using Real = std::conditional_t<(std::is_same_v<T, float> && ...), float, double>;
    if constexpr (is_one_instruction<F> && (std::is_same_v<T, Real> && ...)) {
      return F{}(Pack<T>(x)...);
    } else {
      return apply(F{}, Simd<Real, 1>(x).pack...);
    }
  }
}

/// Gives a result the kind of type that the arguments have.
template <class... Arguments, class Result>
LOCKSTEP_INLINE auto like_arguments(Result result) {
  if constexpr (!(is_simd<Arguments> || ...)) {
    return result[0];
  } else if constexpr (std::is_same_v<Result, decltype(std::common_type_t<Arguments...>::pack)>) {
    return std::common_type_t<Arguments...>(result);
  } else {
    return typename std::common_type_t<Arguments...>::Mask{result};
  }
}

}  // namespace detail

// The parentheses keep C's macros of the same names away.
#define LOCKSTEP_DEFINE(unused, name, Function, inputs)                            \
  template <class... T, detail::IfNumbers<T...> = 0,                               \
            std::enable_if_t<sizeof...(T) == inputs, int> = 0>                     \
  LOCKSTEP_INLINE auto(name)(T... x) {                                             \
    return detail::like_arguments<T...>(detail::evaluate<detail::Function>(x...)); \
  }
LOCKSTEP_FOR_EACH_MATH_FUNCTION(LOCKSTEP_DEFINE, unused)
LOCKSTEP_FOR_EACH_PREDICATE(LOCKSTEP_DEFINE, unused)
#undef LOCKSTEP_DEFINE

template <class T>
struct SineAndCosine {
  T sin;
  T cos;
};

/// `const auto [s, c] = sincos(x);` gives the bits of sin(x) and cos(x).
template <class T, detail::IfNumbers<T> = 0>
LOCKSTEP_INLINE auto sincos(T x) {
  const auto both = detail::evaluate<detail::SinCos>(x);
  const auto sine = detail::like_arguments<T>(both.first);
  return SineAndCosine<std::remove_const_t<decltype(sine)>>{sine,
                                                            detail::like_arguments<T>(both.second)};
}

/// |value - reference| in units of the last place that a T has at the reference, and never in a
/// unit below the spacing of the subnormal numbers. The reference may be of a wider type. Equal
/// infinities, or two NaNs, are 0 apart; otherwise what is not finite is infinitely far.
template <class T, class Reference>
LOCKSTEP_INLINE double ulp_distance(T value, Reference reference) {
  using namespace detail;
  static_assert(is_real<T> && std::is_floating_point_v<Reference>,
                "lockstep::ulp_distance: value must be a float or a double, and reference a "
                "floating-point number");
  using Double = Pack<double>;
  // A long double is taken as two doubles.
  const Double x = Simd<double, 1>(value).pack;
  const Double high = Simd<double, 1>(reference).pack;
  if (!all(is_finite(x) & is_finite(high))) {
    return all((is_nan(x) & is_nan(high)) | (x.bits() == high.bits())) ? 0 : infinity<Double>()[0];
  }
  Double low = 0;
  if constexpr (sizeof(Reference) > sizeof(double)) low = static_cast<double>(reference - high[0]);
  const bool rounded_away = !is_zero(low)[0] && (low.bits() ^ high.bits())[0] < 0;
  constexpr std::int64_t lowest =
      (Format<double>::bias + 1 - Format<T>::bias) * Format<double>::min_normal;
  const auto binade =
      larger((magnitude_bits(high)[0] - (rounded_away ? 1 : 0)) & Format<double>::infinity, lowest);
  return (abs((x - high) - low) / Double::from_bits(binade) /
          static_cast<double>(Format<T>::epsilon))[0];
}

}  // namespace lockstep
