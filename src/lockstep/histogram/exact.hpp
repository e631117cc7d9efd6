// Any built-in number as an integer times a power of two, and the one exact test that bins need.
#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

#include <lockstep/core/bits.hpp>

namespace lockstep::detail {

/// (negative ? -1 : 1) significand 2^exponent
struct Exact {
  std::uint64_t significand;
  int exponent;
  bool negative;
};

/// An infinity or a NaN comes out beyond the range of double.
template <class T>
LOCKSTEP_INLINE Exact exact(T x) {
  if constexpr (is_real<T>) {
    using F = Format<T>;
    const auto bits = bit_cast<Word<T>>(x);
    const auto field = static_cast<int>((bits & F::infinity) >> F::fraction_bits);
    const auto significand = (bits & F::fraction_mask) | (field != 0 ? F::min_normal : 0);
    const int exponent = field == 2 * F::bias + 1 ? 2048 : larger(field, 1) - F::bias;
    return {static_cast<std::uint64_t>(significand), exponent - F::fraction_bits, bits < 0};
  } else if constexpr (std::is_signed_v<T>) {
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): the sign is meant to extend.
    const auto bits = static_cast<std::uint64_t>(x);
    return {x < 0 ? 0 - bits : bits, 0, x < 0};
  } else {
    return {x, 0, false};
  }
}

/// |x| < 2^top_exponent(x)
LOCKSTEP_INLINE int top_exponent(Exact x) {
  return x.significand == 0 ? -1075 : x.exponent + 64 - leading_zeros(x.significand);
}

/// A multiple of an Exact, with its leading bit at 2^120 unless it is zero.
struct ExactTerm {
  Uint128 significand;
  int exponent;
  bool negative;

  static constexpr int exponent_of_zero = -(1 << 20);

  LOCKSTEP_INLINE ExactTerm(Uint128 value, int scale, bool is_negative)
      : significand(value), exponent(exponent_of_zero), negative(is_negative) {
    if (value == 0) return;
    const int shift = leading_zeros(value) - 7;
    significand = shift < 0 ? value >> -shift : value << shift;
    exponent = scale - shift;
  }

  LOCKSTEP_INLINE ExactTerm(Exact x, int factor)
      : ExactTerm(Uint128{x.significand} * static_cast<unsigned>(factor < 0 ? -factor : factor),
                  x.exponent, x.negative != (factor < 0)) {}

  LOCKSTEP_INLINE int sign() const {
    return significand == 0 ? 0 : 1 - 2 * static_cast<int>(negative);
  }

  LOCKSTEP_INLINE bool is_smaller_than(const ExactTerm& other) const {
    return exponent != other.exponent ? exponent < other.exponent : significand < other.significand;
  }
};

LOCKSTEP_INLINE void larger_first(ExactTerm& a, ExactTerm& b) {
  if (!a.is_smaller_than(b)) return;
  const ExactTerm first = b;
  b = a;
  a = first;
}

/// The sign of a + b + c, where each has at most 96 significant bits.
LOCKSTEP_INLINE int sign_of_sum(ExactTerm a, ExactTerm b, ExactTerm c) {
  larger_first(a, b);
  larger_first(a, c);
  larger_first(b, c);
  const int gap = a.exponent - b.exponent;
  if (gap > 2) return a.sign();
  // The low bits are zero, so this loses none.
  const Uint128 aligned = b.significand >> gap;
  ExactTerm sum(a.negative == b.negative ? a.significand + aligned : a.significand - aligned,
                a.exponent, a.negative);
  larger_first(sum, c);
  return sum.negative != c.negative && !c.is_smaller_than(sum) ? 0 : sum.sign();
}

/// A number as two doubles that add up to it. The second is zero if the first can hold it all.
struct TwoDoubles {
  double high;
  double low;
};

/// Ignores the exponent, so it suits integers as it is.
LOCKSTEP_INLINE TwoDoubles split_significand(Exact x) {
  const std::uint64_t rest = x.significand >> 53 == 0 ? 0 : x.significand & 0x7ff;
  const auto high = static_cast<double>(x.significand - rest);
  const auto low = static_cast<double>(rest);
  return x.negative ? TwoDoubles{-high, -low} : TwoDoubles{high, low};
}

}  // namespace lockstep::detail
