// The elementwise functions' compiled instances.
#pragma once

#include <lockstep/core/type_lists.hpp>
#include <lockstep/math/functions.hpp>
#include <lockstep/math/map.hpp>

#define LOCKSTEP_MAP_INSTANCE(keyword, Exec, Function, ...) \
  keyword void map(const Exec&, const char*, const Function&, const Operands<__VA_ARGS__>&);
#define LOCKSTEP_FUNCTION_INSTANCE(keyword, Exec, T, name, Function, inputs) \
  LOCKSTEP_MAP_INSTANCE(keyword, Exec, Function, T, inputs)
#define LOCKSTEP_PREDICATE_INSTANCE(keyword, Exec, T, name, Function, inputs) \
  LOCKSTEP_MAP_INSTANCE(keyword, Exec, Function, T, inputs, bool)
#define LOCKSTEP_MATH_INSTANCES_OF_TYPE(keyword, Exec, T)                       \
  LOCKSTEP_FOR_EACH_MATH_FUNCTION(LOCKSTEP_FUNCTION_INSTANCE, keyword, Exec, T) \
  LOCKSTEP_FOR_EACH_PREDICATE(LOCKSTEP_PREDICATE_INSTANCE, keyword, Exec, T)    \
  LOCKSTEP_MAP_INSTANCE(keyword, Exec, SinCos, T, 1, T, 2)
#define LOCKSTEP_MATH_INSTANCES(...) \
  LOCKSTEP_FOR_EACH_REAL(LOCKSTEP_MATH_INSTANCES_OF_TYPE, __VA_ARGS__)

namespace lockstep::detail {
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_MATH_INSTANCES, extern template)
}
