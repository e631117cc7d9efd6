#include <lockstep/dense/instances.hpp>

namespace lockstep::detail {
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_TASK_INSTANCES, template, invert)
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_TASK_INSTANCES, template, solve)
}  // namespace lockstep::detail
