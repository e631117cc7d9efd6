// The functions that the benchmarks take from <cmath>.
#pragma once

// clang-format off
#define BENCH_FOR_EACH_CMATH_FUNCTION(UNARY, BINARY)                                              \
  UNARY(abs) UNARY(ceil) UNARY(floor) UNARY(trunc) UNARY(round) UNARY(nearbyint) UNARY(sqrt)      \
  UNARY(cbrt) UNARY(exp) UNARY(exp2) UNARY(expm1) UNARY(log) UNARY(log2) UNARY(log10)             \
  UNARY(log1p) UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan) UNARY(sinh)   \
  UNARY(cosh) UNARY(tanh) UNARY(asinh) UNARY(acosh) UNARY(atanh) UNARY(erf) UNARY(erfc)           \
  BINARY(copysign) BINARY(fmin) BINARY(fmax) \
  BINARY(fmod) BINARY(remainder) BINARY(hypot) BINARY(pow) BINARY(atan2)
// clang-format on
