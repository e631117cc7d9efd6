#include <lockstep/sparse/coloring/instances.hpp>

namespace lockstep::detail {
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_VALIDATE_INSTANCES, template)
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_COLORING_INSTANCES, template)
}  // namespace lockstep::detail
