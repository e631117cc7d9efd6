// The dense kernels' compiled instances.
#pragma once

#include <lockstep/core/type_lists.hpp>
#include <lockstep/dense/invert.hpp>

#define LOCKSTEP_DENSE_INSTANCE(keyword, Exec, T) \
  keyword void invert_batch(const Exec&, const InvertArguments<T>&);
#define LOCKSTEP_DENSE_INSTANCES(...) LOCKSTEP_FOR_EACH_REAL(LOCKSTEP_DENSE_INSTANCE, __VA_ARGS__)

namespace lockstep::detail {
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_DENSE_INSTANCES, extern template)
}
