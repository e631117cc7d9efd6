// x = quadrant pi / 2 + remainder, for any x >= 0.
#pragma once

#include <cstdint>

#include <lockstep/core/extended.hpp>
#include <lockstep/math/coefficients.hpp>
#include <lockstep/math/tables.hpp>

namespace lockstep::detail {

template <class P>
struct Angle {
  Extended<P> remainder;
  /// Only its two lowest bits count.
  typename P::Bits quadrant;
};

/// Up to here three parts of pi / 2 are enough, even next to a multiple of it.
template <class T>
constexpr T moderate_angle = sizeof(T) == 8 ? 0x1p30 : 0x1p16;

template <class P>
LOCKSTEP_INLINE Angle<P> reduce_moderate(P x) {
  using T = typename P::value_type;
  using C = Constants<T>;
  const P shifted = fma(x, C::two_over_pi, integer_shift<T>);
  const P k = shifted - integer_shift<T>;
  const auto middle = exact_product(k, P(-C::half_pi_middle));
  const auto sum = exact_ordered_sum(fma(k, -C::half_pi_high, x), middle.high);
  return {{sum.high, sum.low + fma(k, -C::half_pi_low, middle.low)}, shifted.bits()};
}

/// The 64 bits of 2 / pi that begin at bit `first`, counted from the top of word 0.
LOCKSTEP_INLINE std::uint64_t two_over_pi_bits(int first) {
  const int shift = first % 64;
  return two_over_pi_word(first / 64) << shift |
         two_over_pi_word(first / 64 + 1) >> 1 >> (63 - shift);
}

/// Payne and Hanek's method: of 2 / pi only 192 bits matter, since those above them give whole
/// turns. x is finite and not moderate.
template <class T>
LOCKSTEP_COLD Angle<Pack<T>> reduce_huge(T x) {
  using F = Format<T>;
  const Word<T> bits = bit_cast<Word<T>>(x);
  const auto significand = static_cast<std::uint64_t>((bits & F::fraction_mask) | F::min_normal);
  const int first = static_cast<int>(bits >> F::fraction_bits) - F::bias - F::fraction_bits + 62;

  // x 2 / pi modulo 4, with 126 bits after the point.
  Uint128 turns = Uint128{significand} * two_over_pi_bits(first + 128) >> 64;
  turns += Uint128{significand} * two_over_pi_bits(first + 64);
  turns += Uint128{significand * two_over_pi_bits(first)} << 64;
  const bool past_half = (turns >> 125 & 1) != 0;
  const auto quadrant = static_cast<Word<T>>(turns >> 126) + (past_half ? 1 : 0);

  // No double is closer than 2^-62 to a multiple of pi / 2, so the upper word is never zero.
  const Uint128 fraction = past_half ? -(turns << 2) : turns << 2;
  const int zeros = leading_zeros(static_cast<std::uint64_t>(fraction >> 64));
  const auto radians = static_cast<std::uint64_t>((fraction << zeros >> 64) * half_pi_fixed >> 64);

  // Three pieces that T holds exactly.
  const Word<T> sign = past_half ? F::sign_mask : 0;
  const auto unit = Pack<T>::from_bits(((F::bias - 15 - zeros) * F::min_normal) | sign);
  const Pack<T> top = unit * static_cast<T>(radians >> 48);
  const Pack<T> middle = unit * T{0x1p-24} * static_cast<T>(radians >> 24 & 0xffffff);
  const Pack<T> bottom = unit * T{0x1p-48} * static_cast<T>(radians & 0xffffff);
  const auto upper = exact_ordered_sum(top, middle);
  return {exact_ordered_sum(upper.high, upper.low + bottom), quadrant};
}

/// The remainder of an infinity or a NaN is NaN.
template <class P>
LOCKSTEP_INLINE Angle<P> reduce_any(P x) {
  using T = typename P::value_type;
  Angle<P> angle = reduce_moderate(x);
  const auto huge = is_finite(x) & !is_within(x, moderate_angle<T>);
  for (int lane = 0; lane < P::lanes; ++lane) {
    if (!huge[lane]) continue;
    const Angle<Pack<T>> one = reduce_huge(x[lane]);
    angle.remainder.high.set(lane, one.remainder.high[0]);
    angle.remainder.low.set(lane, one.remainder.low[0]);
    angle.quadrant.set(lane, one.quadrant[0]);
  }
  return angle;
}

}  // namespace lockstep::detail
