// The elementwise functions, and their compiled instances.
#pragma once

#include <lockstep/core/type_lists.hpp>
#include <lockstep/math/exp.hpp>
#include <lockstep/math/log.hpp>
#include <lockstep/math/map.hpp>
#include <lockstep/math/pow.hpp>
#include <lockstep/math/sin_cos.hpp>
#include <lockstep/math/sqrt.hpp>

// F(..., public name, function object, number of inputs)
#define LOCKSTEP_FOR_EACH_MATH_FUNCTION(F, ...) \
  F(__VA_ARGS__, exp, Exp, 1)                   \
  F(__VA_ARGS__, log, Log, 1)                   \
  F(__VA_ARGS__, sin, Sin, 1)                   \
  F(__VA_ARGS__, cos, Cos, 1)                   \
  F(__VA_ARGS__, sqrt, Sqrt, 1)                 \
  F(__VA_ARGS__, pow, Pow, 2)

#define LOCKSTEP_MATH_INSTANCE(keyword, Exec, T, name, Function, inputs) \
  keyword void map<Function>(const Exec&, const char*, const Operands<T, inputs>&);
#define LOCKSTEP_MATH_INSTANCES_OF_TYPE(...) \
  LOCKSTEP_FOR_EACH_MATH_FUNCTION(LOCKSTEP_MATH_INSTANCE, __VA_ARGS__)
#define LOCKSTEP_MATH_INSTANCES(...) \
  LOCKSTEP_FOR_EACH_REAL(LOCKSTEP_MATH_INSTANCES_OF_TYPE, __VA_ARGS__)

namespace lockstep::detail {
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_MATH_INSTANCES, extern template)
}
