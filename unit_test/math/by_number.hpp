// The library's functions by number, so that one kernel can call them all.
#pragma once

#include <cstdint>

#include <lockstep/math/functions.hpp>

namespace test {

#define LOCKSTEP_TEST_INPUTS_1(x, y, z) x
#define LOCKSTEP_TEST_INPUTS_2(x, y, z) x, y
#define LOCKSTEP_TEST_INPUTS_3(x, y, z) x, y, z

#define LOCKSTEP_TEST_ENUMERATOR(unused, name, Function, inputs) name,
enum class Math : std::uint8_t {
  LOCKSTEP_FOR_EACH_MATH_FUNCTION(LOCKSTEP_TEST_ENUMERATOR, unused)
};

struct MathFunction {
  Math id;
  const char* name;
  int inputs;
  bool is_exact;
};

#define LOCKSTEP_TEST_DESCRIPTION(is_exact, name, Function, inputs) \
  {Math::name, #name, inputs, is_exact},
constexpr MathFunction math_functions[] = {
    LOCKSTEP_FOR_EACH_EXACT_FUNCTION(LOCKSTEP_TEST_DESCRIPTION, true)
        LOCKSTEP_FOR_EACH_INEXACT_FUNCTION(LOCKSTEP_TEST_DESCRIPTION, false)};

/// T is a number or a Simd value. A function ignores the inputs that it does not have.
template <class T>
__attribute__((noinline)) KOKKOS_FUNCTION T call(Math function, T x, T y = 0, T z = 0) {
  switch (function) {
#define LOCKSTEP_TEST_CASE(unused, name, Function, inputs) \
  case Math::name: return lockstep::name(LOCKSTEP_TEST_INPUTS_##inputs(x, y, z));
    LOCKSTEP_FOR_EACH_MATH_FUNCTION(LOCKSTEP_TEST_CASE, unused)
  }
  return 0;
}

/// Uses all that a formula may, in ways that a compiler would like to simplify.
struct Formula {
  double weight;

  template <class X>
  KOKKOS_FUNCTION X operator()(X x, X y) const {
    const auto [s, c] = sincos(x);
    X sum = x * y + weight * s - c / 3;
    sum += (x + 0x1p20) - 0x1p20;
    sum *= select(x < y || isnan(y), 1, -(x - x) + 2);
    return select(!(x >= y) && x != 0, sum, lockstep::fmin(x * 0 + y, 0.5));
  }
};

}  // namespace test
