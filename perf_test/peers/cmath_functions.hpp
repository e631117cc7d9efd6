// The functions that the benchmarks take from <cmath>.
#pragma once

#define BENCH_FOR_EACH_CMATH_FUNCTION(UNARY, BINARY) \
  UNARY(exp) UNARY(log) UNARY(sin) UNARY(cos) UNARY(sqrt) BINARY(pow)
