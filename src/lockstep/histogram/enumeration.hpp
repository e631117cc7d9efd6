#pragma once

#include <cstdint>
#include <type_traits>

#include <lockstep/core/pack_math.hpp>

namespace lockstep::detail {

/// Numbers the values of a type in ascending order, from 0 to `last`. NaN has no number, and both
/// zeros have one.
template <class T>
struct Enumeration {
  static constexpr std::uint64_t zero =
      is_real<T> ? Format<T>::infinity : std::uint64_t{std::is_signed_v<T>} << (8 * sizeof(T) - 1);
  static constexpr std::uint64_t last = is_real<T> ? 2 * zero : ~0ULL >> (64 - 8 * sizeof(T));

  static LOCKSTEP_INLINE T value(std::uint64_t number) {
    if constexpr (is_real<T>) {
      const auto size = static_cast<Word<T>>(number < zero ? zero - number : number - zero);
      return bit_cast<T>(number < zero ? size | Format<T>::sign_mask : size);
    } else {
      return static_cast<T>(number - zero);
    }
  }

  /// Number is an unsigned type at least as wide as T.
  template <class Number = std::uint64_t>
  static LOCKSTEP_INLINE Number number(T x) {
    constexpr auto middle = static_cast<Number>(zero);
    if constexpr (is_real<T>) {
      const auto size = static_cast<Number>(bit_cast<Word<T>>(x) & Format<T>::magnitude_mask);
      return bit_cast<Word<T>>(x) < 0 ? middle - size : middle + size;
    } else {
      return middle + static_cast<Number>(x);
    }
  }

  /// Any number at all, if x is out of range.
  static LOCKSTEP_INLINE std::uint64_t number_near(double x) {
    if constexpr (is_real<T>) {
      return number(static_cast<T>(x));
    } else {
      return is_within(Pack<double>(x), 0x1p63)[0] ? zero + static_cast<std::int64_t>(x) : 0;
    }
  }
};

}  // namespace lockstep::detail
