// The dense kernels' compiled instances.
#pragma once

#include <lockstep/core/type_lists.hpp>
#include <lockstep/dense/run.hpp>

#define LOCKSTEP_LARGE_INSTANCE(keyword, Exec, T) \
  keyword void run_large(const Exec&, const char*, const DenseJob<T>&);
#define LOCKSTEP_LARGE_INSTANCES(...) LOCKSTEP_FOR_EACH_SCALAR(LOCKSTEP_LARGE_INSTANCE, __VA_ARGS__)

#define LOCKSTEP_TASK_INSTANCE(keyword, task, Exec, T) \
  keyword void run_dense<Task::task>(const Exec&, const char*, const DenseJob<T>&);
#define LOCKSTEP_TASK_INSTANCES(...) LOCKSTEP_FOR_EACH_SCALAR(LOCKSTEP_TASK_INSTANCE, __VA_ARGS__)
#define LOCKSTEP_REAL_TASK_INSTANCES(...) \
  LOCKSTEP_FOR_EACH_REAL(LOCKSTEP_TASK_INSTANCE, __VA_ARGS__)

namespace lockstep::detail {
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_LARGE_INSTANCES, extern template)
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_TASK_INSTANCES, extern template, invert)
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_TASK_INSTANCES, extern template, solve)
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_TASK_INSTANCES, extern template, invert_spd)
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_TASK_INSTANCES, extern template, determinant)
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_REAL_TASK_INSTANCES, extern template, eigh)
}  // namespace lockstep::detail
