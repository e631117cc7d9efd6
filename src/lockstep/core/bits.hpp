// Bit patterns of numbers.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include <lockstep/core/platform.hpp>

namespace lockstep::detail {

template <class T>
constexpr bool is_real = std::is_same_v<T, float> || std::is_same_v<T, double>;

template <class To, class From>
LOCKSTEP_INLINE To bit_cast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

/// The signed integer as wide as T.
template <class T>
using Word = std::conditional_t<sizeof(T) == 8, std::int64_t, std::int32_t>;

/// The layout of an IEEE 754 number.
template <class T>
struct Format {
  static constexpr int width = 8 * sizeof(T);
  static constexpr int fraction_bits = sizeof(T) == 8 ? 52 : 23;
  static constexpr int bias = sizeof(T) == 8 ? 1023 : 127;
  static constexpr Word<T> min_normal = Word<T>{1} << fraction_bits;
  static constexpr Word<T> fraction_mask = min_normal - 1;
  static constexpr Word<T> one = bias * min_normal;
  static constexpr Word<T> infinity = (2 * bias + 1) * min_normal;
  static constexpr Word<T> quiet_nan = infinity | (min_normal >> 1);
  static constexpr Word<T> magnitude_mask = infinity | fraction_mask;
  static constexpr Word<T> sign_mask = ~magnitude_mask;
  static constexpr T epsilon = T{1} / static_cast<T>(min_normal);
};

/// x must not be 0.
LOCKSTEP_INLINE int leading_zeros(std::uint64_t x) {
#ifdef __CUDA_ARCH__
  return __clzll(static_cast<long long>(x));
#else
  return __builtin_clzll(x);
#endif
}

/// x must not be 0.
LOCKSTEP_INLINE int trailing_zeros(std::uint64_t x) {
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(x)) - 1;
#else
  return __builtin_ctzll(x);
#endif
}

LOCKSTEP_INLINE std::uint32_t reverse_bits(std::uint32_t x) {
#ifdef __CUDA_ARCH__
  return __brev(x);
#else
  x = (x & 0x55555555U) << 1 | (x >> 1 & 0x55555555U);
  x = (x & 0x33333333U) << 2 | (x >> 2 & 0x33333333U);
  x = (x & 0x0f0f0f0fU) << 4 | (x >> 4 & 0x0f0f0f0fU);
  return __builtin_bswap32(x);
#endif
}

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

/// x must not be 0.
LOCKSTEP_INLINE int leading_zeros(Uint128 x) {
  const auto upper = static_cast<std::uint64_t>(x >> 64);
  return upper != 0 ? leading_zeros(upper) : 64 + leading_zeros(static_cast<std::uint64_t>(x));
}

// std::min and std::max are host functions.
template <class T>
LOCKSTEP_INLINE constexpr T smaller(T a, T b) {
  return b < a ? b : a;
}

template <class T>
LOCKSTEP_INLINE constexpr T larger(T a, T b) {
  return a < b ? b : a;
}

template <class T>
LOCKSTEP_INLINE constexpr T divide_up(T a, T b) {
  return (a + b - 1) / b;
}

}  // namespace lockstep::detail
