// What a function given to `transform` computes with: one lane on a GPU, a vector on a CPU.
#pragma once

#include <type_traits>

#include <lockstep/core/pack_math.hpp>

namespace lockstep {

/// The result of comparing two Simd values, lane by lane.
template <class T, int Lanes>
struct SimdMask {
  detail::Mask<detail::Word<T>, Lanes> mask;

  friend LOCKSTEP_INLINE SimdMask operator&&(SimdMask a, SimdMask b) { return {a.mask & b.mask}; }
  friend LOCKSTEP_INLINE SimdMask operator||(SimdMask a, SimdMask b) { return {a.mask | b.mask}; }
  friend LOCKSTEP_INLINE SimdMask operator!(SimdMask a) { return {!a.mask}; }
};

/// Each operation is rounded once, as IEEE 754 says, under any compiler flags. A plain number
/// converts to T and fills all lanes.
template <class T, int Lanes>
struct Simd {
  using value_type = T;
  using Mask = SimdMask<T, Lanes>;
  detail::Pack<T, Lanes> pack;

  Simd() = default;
  LOCKSTEP_INLINE explicit Simd(detail::Pack<T, Lanes> lanes) : pack(lanes) {}

  template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number>>>
  LOCKSTEP_INLINE Simd(Number value)  // NOLINT(google-explicit-constructor)
      : pack(detail::rounded::opaque(convert(value))) {}

#define LOCKSTEP_ARITHMETIC(symbol)                             \
  friend LOCKSTEP_INLINE Simd operator symbol(Simd a, Simd b) { \
    return Simd(a.pack symbol b.unknown());                     \
  }                                                             \
  friend LOCKSTEP_INLINE Simd& operator symbol##=(Simd& a, Simd b) { return a = a symbol b; }
  LOCKSTEP_ARITHMETIC(+)
  LOCKSTEP_ARITHMETIC(-)
  LOCKSTEP_ARITHMETIC(*)
  LOCKSTEP_ARITHMETIC(/)
#undef LOCKSTEP_ARITHMETIC

  friend LOCKSTEP_INLINE Simd operator-(Simd a) {
    return Simd(flip_sign(a.pack, detail::Format<T>::sign_mask));
  }

#define LOCKSTEP_COMPARISON(symbol)                                                             \
  friend LOCKSTEP_INLINE Mask operator symbol(Simd a, Simd b) {                                 \
    return {(order_key(a.pack) symbol order_key(b.pack)) & !(is_nan(a.pack) | is_nan(b.pack))}; \
  }
  LOCKSTEP_COMPARISON(<)
  LOCKSTEP_COMPARISON(<=)
  LOCKSTEP_COMPARISON(>)
  LOCKSTEP_COMPARISON(>=)
  LOCKSTEP_COMPARISON(==)
#undef LOCKSTEP_COMPARISON
  friend LOCKSTEP_INLINE Mask operator!=(Simd a, Simd b) { return !(a == b); }

 private:
  template <class Number>
  static LOCKSTEP_INLINE T convert(Number value) {
    if constexpr (std::is_same_v<Number, double> && std::is_same_v<T, float>) {
      return detail::rounded::narrow(value);
    } else if constexpr (std::is_same_v<Number, float> && std::is_same_v<T, double>) {
      return detail::rounded::widen(value);
    } else {
      return static_cast<T>(value);
    }
  }

  /// So that fast-math cannot simplify x - x.
  LOCKSTEP_INLINE detail::Pack<T, Lanes> unknown() const {
    return detail::Pack<T, Lanes>::wrap(detail::rounded::opaque(pack.native));
  }
};

template <class T, int Lanes>
LOCKSTEP_INLINE Simd<T, Lanes> select(SimdMask<T, Lanes> condition,
                                      std::common_type_t<Simd<T, Lanes>> if_true,
                                      std::common_type_t<Simd<T, Lanes>> if_false) {
  return Simd<T, Lanes>(select(condition.mask, if_true.pack, if_false.pack));
}

}  // namespace lockstep
