#include <lockstep/dense/instances.hpp>

namespace lockstep::detail {
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_TASK_INSTANCES, template, invert_spd)
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_TASK_INSTANCES, template, determinant)
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_REAL_TASK_INSTANCES, template, eigh)
}  // namespace lockstep::detail
