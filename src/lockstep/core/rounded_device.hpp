// Correctly rounded operations in CUDA device code. See rounded_host.hpp for the contract.
#pragma once

#include <lockstep/core/platform.hpp>

namespace lockstep::detail::rounded {

// --use_fast_math makes even the _rn intrinsics flush subnormal floats, but it leaves PTX alone.
#define LOCKSTEP_BINARY_OPERATION(name, instruction, intrinsic)               \
  LOCKSTEP_INLINE double name(double a, double b) { return intrinsic(a, b); } \
  LOCKSTEP_INLINE float name(float a, float b) {                              \
    float result;                                                             \
    asm(instruction ".rn.f32 %0, %1, %2;" : "=f"(result) : "f"(a), "f"(b));   \
    return result;                                                            \
  }
LOCKSTEP_BINARY_OPERATION(add, "add", __dadd_rn)
LOCKSTEP_BINARY_OPERATION(subtract, "sub", __dsub_rn)
LOCKSTEP_BINARY_OPERATION(multiply, "mul", __dmul_rn)
LOCKSTEP_BINARY_OPERATION(divide, "div", __ddiv_rn)
#undef LOCKSTEP_BINARY_OPERATION

#define LOCKSTEP_UNARY_OPERATION(name, instruction, expression) \
  LOCKSTEP_INLINE double name(double a) { return expression; }  \
  LOCKSTEP_INLINE float name(float a) {                         \
    float result;                                               \
    asm(instruction ".f32 %0, %1;" : "=f"(result) : "f"(a));    \
    return result;                                              \
  }
LOCKSTEP_UNARY_OPERATION(sqrt, "sqrt.rn", __dsqrt_rn(a))
LOCKSTEP_UNARY_OPERATION(reciprocal, "rcp.rn", __drcp_rn(a))
LOCKSTEP_UNARY_OPERATION(negate, "neg", -a)
LOCKSTEP_UNARY_OPERATION(abs, "abs", ::fabs(a))
#undef LOCKSTEP_UNARY_OPERATION

LOCKSTEP_INLINE double fma(double a, double b, double c) { return __fma_rn(a, b, c); }
LOCKSTEP_INLINE float fma(float a, float b, float c) {
  float result;
  asm("fma.rn.f32 %0, %1, %2, %3;" : "=f"(result) : "f"(a), "f"(b), "f"(c));
  return result;
}

LOCKSTEP_INLINE double widen(float a) {
  double result;
  asm("cvt.f64.f32 %0, %1;" : "=d"(result) : "f"(a));
  return result;
}

LOCKSTEP_INLINE float narrow(double a) {
  float result;
  asm("cvt.rn.f32.f64 %0, %1;" : "=f"(result) : "d"(a));
  return result;
}

template <class T>
LOCKSTEP_INLINE T opaque(T a) {
  return a;
}

}  // namespace lockstep::detail::rounded
