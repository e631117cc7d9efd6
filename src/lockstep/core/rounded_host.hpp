// Correctly rounded operations on float, double and vectors of them. No compiler flag fuses,
// reorders or approximates them.
#pragma once

#include <cmath>
#include <type_traits>

#include <lockstep/core/bits.hpp>

#ifdef LOCKSTEP_X86
#include <immintrin.h>
#endif

namespace lockstep::detail::rounded {
inline namespace LOCKSTEP_ISA {

template <class V, bool = std::is_arithmetic_v<V>>
struct LaneOf {
  using type = V;
};
template <class V>
struct LaneOf<V, false> {
  using type = std::decay_t<decltype(std::declval<V>()[0])>;
};
template <class V>
using Lane = typename LaneOf<V>::type;

/// Hides how a value was computed from the optimizer.
template <class V>
LOCKSTEP_INLINE V opaque(V a) {
#if defined(LOCKSTEP_X86)
  asm("" : "+v"(a));
#elif defined(__aarch64__) && !defined(LOCKSTEP_DEVICE_PASS)
  asm("" : "+w"(a));
#else
  volatile V copy = a;
  a = copy;
#endif
  return a;
}

template <class V>
LOCKSTEP_INLINE V add(V a, V b) {
  return opaque(a + b);
}

template <class V>
LOCKSTEP_INLINE V subtract(V a, V b) {
  return opaque(a - b);
}

template <class V>
LOCKSTEP_INLINE V multiply(V a, V b) {
  return opaque(a * b);
}

template <class V>
LOCKSTEP_INLINE V negate(V a) {
  return -a;
}

LOCKSTEP_INLINE float abs(float a) { return __builtin_fabsf(a); }
LOCKSTEP_INLINE double abs(double a) { return __builtin_fabs(a); }
LOCKSTEP_INLINE double widen(float a) { return opaque(static_cast<double>(a)); }
LOCKSTEP_INLINE float narrow(double a) { return opaque(static_cast<float>(a)); }

#ifdef LOCKSTEP_X86
// Fast-math turns division and square root into estimates even behind a barrier, so they are
// instructions.
#define LOCKSTEP_X86_INSTRUCTION(name, scalar_operands, vector_operands, constraints) \
  if constexpr (std::is_same_v<V, float>) {                                           \
    asm(name "ss " scalar_operands constraints);                                      \
  } else if constexpr (std::is_same_v<V, double>) {                                   \
    asm(name "sd " scalar_operands constraints);                                      \
  } else if constexpr (std::is_same_v<Lane<V>, float>) {                              \
    asm(name "ps " vector_operands constraints);                                      \
  } else {                                                                            \
    asm(name "pd " vector_operands constraints);                                      \
  }
#define LOCKSTEP_X86_THREE_OPERANDS : "=v"(a) : "v"(a), "v"(b)
#define LOCKSTEP_X86_TWO_OPERANDS : "+x"(a) : "x"(b)
#endif

template <class V>
LOCKSTEP_INLINE V divide(V a, V b) {
#if defined(LOCKSTEP_X86) && defined(__AVX__)
  LOCKSTEP_X86_INSTRUCTION("vdiv", "%2, %1, %0", "%2, %1, %0", LOCKSTEP_X86_THREE_OPERANDS)
#elif defined(LOCKSTEP_X86)
  LOCKSTEP_X86_INSTRUCTION("div", "%1, %0", "%1, %0", LOCKSTEP_X86_TWO_OPERANDS)
#else
  a = opaque(a / opaque(b));
#endif
  return a;
}

template <class V>
LOCKSTEP_INLINE V reciprocal(V a) {
  return divide(V{} + 1, a);
}

template <class V>
LOCKSTEP_INLINE V sqrt(V b) {
  V a = b;
#if defined(LOCKSTEP_X86) && defined(__AVX__)
  LOCKSTEP_X86_INSTRUCTION("vsqrt", "%2, %1, %0", "%2, %0", LOCKSTEP_X86_THREE_OPERANDS)
#elif defined(LOCKSTEP_X86)
  LOCKSTEP_X86_INSTRUCTION("sqrt", "%1, %0", "%1, %0", LOCKSTEP_X86_TWO_OPERANDS)
#else
  if constexpr (std::is_arithmetic_v<V>) {
    a = opaque(std::sqrt(b));
  } else {
    for (unsigned i = 0; i < sizeof(V) / sizeof(Lane<V>); ++i) a[i] = opaque(std::sqrt(b[i]));
  }
#endif
  return a;
}

#ifdef LOCKSTEP_X86
/// a if it is less than b, so b if either is NaN.
template <class V>
LOCKSTEP_INLINE V first_if_less(V a, V b) {
#ifdef __AVX__
  LOCKSTEP_X86_INSTRUCTION("vmin", "%2, %1, %0", "%2, %1, %0", LOCKSTEP_X86_THREE_OPERANDS)
#else
  LOCKSTEP_X86_INSTRUCTION("min", "%1, %0", "%1, %0", LOCKSTEP_X86_TWO_OPERANDS)
#endif
  return a;
}
#endif

#undef LOCKSTEP_X86_INSTRUCTION
#undef LOCKSTEP_X86_THREE_OPERANDS
#undef LOCKSTEP_X86_TWO_OPERANDS

template <class V>
LOCKSTEP_INLINE V fma(V a, V b, V c) {
  [[maybe_unused]] constexpr bool single = std::is_same_v<Lane<V>, float>;
  if constexpr (std::is_arithmetic_v<V>) {
#if defined(LOCKSTEP_X86) && !defined(__FMA__)
    // Without the instruction, fast-math would split a call that it recognizes.
    V (*volatile libm_fma)(V, V, V) = nullptr;
    if constexpr (single) {
      libm_fma = ::fmaf;
    } else {
      libm_fma = ::fma;
    }
    return libm_fma(a, b, c);
#else
    return opaque(std::fma(a, b, c));
#endif
#if defined(LOCKSTEP_X86) && LOCKSTEP_VECTOR_BYTES == 64
  } else if constexpr (sizeof(V) == 64 && single) {
    return opaque<V>(_mm512_fmadd_ps(a, b, c));
  } else if constexpr (sizeof(V) == 64) {
    return opaque<V>(_mm512_fmadd_pd(a, b, c));
#endif
#if defined(LOCKSTEP_X86) && LOCKSTEP_VECTOR_BYTES >= 32
  } else if constexpr (sizeof(V) == 32 && single) {
    return opaque<V>(_mm256_fmadd_ps(a, b, c));
  } else if constexpr (sizeof(V) == 32) {
    return opaque<V>(_mm256_fmadd_pd(a, b, c));
#endif
  } else {
    for (unsigned i = 0; i < sizeof(V) / sizeof(Lane<V>); ++i)
      c[i] = fma<Lane<V>>(a[i], b[i], c[i]);
    return c;
  }
}

#if defined(LOCKSTEP_X86) && LOCKSTEP_VECTOR_BYTES >= 32
#define LOCKSTEP_ROUNDS_TO_INTEGERS
/// Mode is 0 for ties to even, 1 for down, 2 for up and 3 for toward zero.
template <int Mode, class V>
LOCKSTEP_INLINE V to_integer(V a) {
  [[maybe_unused]] constexpr bool single = std::is_same_v<Lane<V>, float>;
  [[maybe_unused]] constexpr int control = Mode | _MM_FROUND_NO_EXC;
  if constexpr (std::is_arithmetic_v<V>) {
    return Mode == 0   ? std::nearbyint(a)
           : Mode == 1 ? std::floor(a)
           : Mode == 2 ? std::ceil(a)
                       : std::trunc(a);
#if LOCKSTEP_VECTOR_BYTES == 64
  } else if constexpr (sizeof(V) == 64 && single) {
    return _mm512_maskz_roundscale_ps(0xffff, a, control);
  } else if constexpr (sizeof(V) == 64) {
    return _mm512_maskz_roundscale_pd(0xff, a, control);
#endif
  } else if constexpr (single) {
    return _mm256_round_ps(a, control);
  } else {
    return _mm256_round_pd(a, control);
  }
}
#endif

}  // namespace LOCKSTEP_ISA
}  // namespace lockstep::detail::rounded
