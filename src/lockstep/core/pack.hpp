// The number type that every algorithm is written against: one lane on a GPU, a vector register
// on a CPU. Each operation rounds once and is never fused, so all widths give the same bits.
#pragma once

#include <type_traits>

#include <lockstep/core/bits.hpp>
#include <lockstep/core/mask.hpp>

#ifdef __CUDA_ARCH__
#include <lockstep/core/rounded_device.hpp>
#else
#include <lockstep/core/rounded_host.hpp>
#endif

namespace lockstep::detail {
inline namespace LOCKSTEP_ISA {

/// T is float, double, or a Word, which wraps around and shifts in zeros.
template <class T, int Lanes = 1>
struct Pack {
  using value_type = T;
  using Bits = Pack<Word<T>, Lanes>;
  using Condition = Mask<Word<T>, Lanes>;
  static constexpr int lanes = Lanes;

  Native<T, Lanes> native;

  Pack() = default;
  LOCKSTEP_INLINE Pack(T value) {  // NOLINT(google-explicit-constructor)
    if constexpr (Lanes == 1) {
      native = value;
    } else {
      // On the bits, since fast-math may drop the sign of a zero.
      native = bit_cast<Native<T, Lanes>>(Native<Word<T>, Lanes>{} | bit_cast<Word<T>>(value));
    }
  }

  static LOCKSTEP_INLINE Pack wrap(Native<T, Lanes> value) {
    Pack pack;
    pack.native = value;
    return pack;
  }

  static LOCKSTEP_INLINE Pack load(const T* from) {
    if constexpr (Lanes == 1) {
      return *from;
    } else {
      Native<T, Lanes> value;
      memcpy(&value, from, sizeof value);
      return wrap(value);
    }
  }

  LOCKSTEP_INLINE void store(T* to) const {
    if constexpr (Lanes == 1) {
      *to = native;
    } else {
      const Native<T, Lanes> value = native;
      memcpy(to, &value, sizeof value);
    }
  }

  LOCKSTEP_INLINE T operator[]([[maybe_unused]] int lane) const {
    if constexpr (Lanes == 1) {
      return native;
    } else {
      return native[lane];
    }
  }

  LOCKSTEP_INLINE void set([[maybe_unused]] int lane, T value) {
    if constexpr (Lanes == 1) {
      native = value;
    } else {
      native[lane] = value;
    }
  }

  /// The same bits as lanes of another type.
  template <class U>
  LOCKSTEP_INLINE Pack<U, Lanes> as() const {
    return Pack<U, Lanes>::wrap(bit_cast<Native<U, Lanes>>(native));
  }

  LOCKSTEP_INLINE Bits bits() const { return as<Word<T>>(); }
  static LOCKSTEP_INLINE Pack from_bits(Bits pattern) { return pattern.template as<T>(); }

#define LOCKSTEP_ARITHMETIC(symbol, operation)                      \
  friend LOCKSTEP_INLINE Pack operator symbol(Pack a, Pack b) {     \
    if constexpr (is_real<T>) {                                     \
      return wrap(rounded::operation(a.native, b.native));          \
    } else {                                                        \
      return from_unsigned(a.as_unsigned() symbol b.as_unsigned()); \
    }                                                               \
  }
  LOCKSTEP_ARITHMETIC(+, add)
  LOCKSTEP_ARITHMETIC(-, subtract)
  LOCKSTEP_ARITHMETIC(*, multiply)
#undef LOCKSTEP_ARITHMETIC

  friend LOCKSTEP_INLINE Pack operator/(Pack a, Pack b) {
    return wrap(rounded::divide(a.native, b.native));
  }
  friend LOCKSTEP_INLINE Pack operator-(Pack a) { return wrap(rounded::negate(a.native)); }
  friend LOCKSTEP_INLINE Pack fma(Pack a, Pack b, Pack c) {
    return wrap(rounded::fma(a.native, b.native, c.native));
  }

  friend LOCKSTEP_INLINE Pack operator&(Pack a, Pack b) { return wrap(a.native & b.native); }
  friend LOCKSTEP_INLINE Pack operator|(Pack a, Pack b) { return wrap(a.native | b.native); }
  friend LOCKSTEP_INLINE Pack operator^(Pack a, Pack b) { return wrap(a.native ^ b.native); }
  friend LOCKSTEP_INLINE Pack operator<<(Pack a, int n) {
    return from_unsigned(a.as_unsigned() << n);
  }
  friend LOCKSTEP_INLINE Pack operator>>(Pack a, int n) {
    return from_unsigned(a.as_unsigned() >> n);
  }

  // Fast-math assumes that no operand is NaN and a GPU's flushes subnormal floats. Where either
  // matters, compare the bits.
#ifdef LOCKSTEP_AVX512
#define LOCKSTEP_COMPARISON(symbol, reals, words)                                       \
  friend LOCKSTEP_INLINE Condition operator symbol(Pack a, Pack b) {                    \
    if constexpr (is_avx512<T, Lanes>) {                                                \
      return {compare_avx512<_CMP_##reals, _MM_CMPINT_##words, T>(a.native, b.native)}; \
    } else {                                                                            \
      return {a.native symbol b.native};                                                \
    }                                                                                   \
  }
#else
#define LOCKSTEP_COMPARISON(symbol, reals, words)                    \
  friend LOCKSTEP_INLINE Condition operator symbol(Pack a, Pack b) { \
    return {a.native symbol b.native};                               \
  }
#endif
  LOCKSTEP_COMPARISON(<, LT_OQ, LT)
  LOCKSTEP_COMPARISON(<=, LE_OQ, LE)
  LOCKSTEP_COMPARISON(>, GT_OQ, NLE)
  LOCKSTEP_COMPARISON(>=, GE_OQ, NLT)
  LOCKSTEP_COMPARISON(==, EQ_OQ, EQ)
  LOCKSTEP_COMPARISON(!=, NEQ_UQ, NE)
#undef LOCKSTEP_COMPARISON

  friend LOCKSTEP_INLINE Pack select(Condition condition, Pack if_true, Pack if_false) {
    if constexpr (Lanes == 1) {
      return condition.native ? if_true.native : if_false.native;
#ifdef LOCKSTEP_AVX512
    } else if constexpr (is_avx512<T, Lanes>) {
      const auto a = bit_cast<__m512i>(if_false.native);
      const auto b = bit_cast<__m512i>(if_true.native);
      return bit_cast<Pack>(
          sizeof(T) == 4 ? _mm512_mask_blend_epi32(condition.native, a, b)
                         : _mm512_mask_blend_epi64(static_cast<__mmask8>(condition.native), a, b));
#endif
#if defined(LOCKSTEP_X86) && LOCKSTEP_VECTOR_BYTES >= 32
    } else if constexpr (sizeof(Pack) == 32) {
      return bit_cast<Pack>(_mm256_blendv_ps(bit_cast<__m256>(if_false), bit_cast<__m256>(if_true),
                                             bit_cast<__m256>(condition)));
#endif
    } else {
      return from_bits(Bits::wrap((condition.native & if_true.bits().native) |
                                  (~condition.native & if_false.bits().native)));
    }
  }

 private:
  using Unsigned = Native<std::make_unsigned_t<Word<T>>, Lanes>;
  LOCKSTEP_INLINE Unsigned as_unsigned() const { return bit_cast<Unsigned>(native); }
  static LOCKSTEP_INLINE Pack from_unsigned(Unsigned value) {
    return wrap(bit_cast<Native<T, Lanes>>(value));
  }
};

template <class T>
using HostPack = Pack<T, host_lanes<T>>;

/// Admits a caller's value, so that the compiler cannot fuse the caller's arithmetic with ours.
template <class T>
LOCKSTEP_INLINE Pack<T> admit(T value) {
  return rounded::opaque(value);
}

}  // namespace LOCKSTEP_ISA
}  // namespace lockstep::detail
