// Logarithms of arguments that are held to twice the precision.
#pragma once

#include <lockstep/math/extended_quotients.hpp>
#include <lockstep/math/log.hpp>

namespace lockstep::detail {

/// Below this, asinh and atanh round to x, and twice the precision is not enough to hold 1 + x.
template <class T>
constexpr T linear_limit = sizeof(T) == 8 ? 0x1p-27 : 0x1p-12;

/// Below this, x^2 is finite. Above it, asinh and acosh are log(2 x).
template <class T>
constexpr T square_limit = sizeof(T) == 8 ? 0x1p500 : 0x1p60;

/// From here on, the 1 beside x^2 is lost, and they have the bits of log(2 x).
template <class T>
constexpr T logarithmic_limit = sizeof(T) == 8 ? 0x1p28 : 0x1p13;

template <class P>
LOCKSTEP_INLINE P log_of_twice(P x) {
  const NearOne<P> parts = split_normal(x);
  return select(is_finite(x), log_of(NearOne<P>{parts.k + 1, parts.f}), x + x);
}

/// Its low part is wrong only where it does not matter.
template <class P>
LOCKSTEP_INLINE Extended<P> square_plus_one(P x) {
  const Extended<P> square = exact_product(x, x);
  const Extended<P> sum = exact_ordered_sum(P(1), square.high);
  return {sum.high, sum.low + square.low};
}

/// For x >= 1. Normalized.
template <class P>
LOCKSTEP_INLINE Extended<P> square_minus_one(P x) {
  const Extended<P> square = exact_product(x, x);
  const P high = fma(x, x, -1);
  return {high, square.low - (high - (square.high - 1))};
}

struct Asinh {
  static constexpr bool is_long_chain = true;

  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x) {
    using T = typename P::value_type;
    const auto is_linear = is_within(x, linear_limit<T>);
    const auto is_moderate = is_within(x, square_limit<T>);
    if constexpr (takes_shortcuts<P>) {
      if (all(is_linear)) return valid_if(is_linear, x);
      if (!any(is_within(x, logarithmic_limit<T>)))
        return valid_if(is_moderate, flip_sign(log_of_twice(abs(x)), sign_bit(x)));
    }
    const P size = select(is_linear, P(1), abs(x));
    // For a small x the root is close to 1, where its low part is close to exact.
    const Extended<P> root = rough_moderate_sqrt(square_plus_one(size));
    const Extended<P> sum = exact_ordered_sum(root.high, size);
    const P result = flip_sign(log_of(Extended<P>{sum.high, sum.low + root.low}), sign_bit(x));
    return valid_if(is_moderate, select(is_linear, x, result));
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x) {
    const auto moderate = attempt(x);
    return select(moderate.valid, moderate.value, flip_sign(log_of_twice(abs(x)), sign_bit(x)));
  }
};

struct Acosh {
  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x) {
    using T = typename P::value_type;
    const auto is_moderate = (x.bits() >= Format<T>::one) & is_within(x, square_limit<T>);
    if constexpr (takes_shortcuts<P>) {
      if (!any(is_within(x, logarithmic_limit<T>))) return valid_if(is_moderate, log_of_twice(x));
    }
    const Extended<P> root = rough_sqrt(square_minus_one(x));
    const Extended<P> sum = exact_ordered_sum(x, root.high);
    return valid_if(is_moderate, log_of(Extended<P>{sum.high, sum.low + root.low}));
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x) {
    const auto moderate = attempt(x);
    const P other =
        select(x.bits() < Format<typename P::value_type>::one, quiet_nan<P>(), log_of_twice(x));
    return select(moderate.valid, moderate.value, other);
  }
};

struct Atanh {
  static constexpr bool is_long_chain = true;

  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x) {
    const Extended<P> ratio = exact_ordered_sum(P(1), abs(x)) / exact_ordered_sum(P(1), -abs(x));
    const P result = log_of(ratio) * flip_sign(P(0.5F), sign_bit(x));
    return valid_if(is_within(x, 1),
                    select(is_within(x, linear_limit<typename P::value_type>), x, result));
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x) {
    const auto inside = attempt(x);
    const auto is_pole = magnitude_bits(x) == Format<typename P::value_type>::one;
    return select(inside.valid, inside.value,
                  select(is_pole, with_sign_of(x, infinity<P>()), quiet_nan<P>()));
  }
};

}  // namespace lockstep::detail
