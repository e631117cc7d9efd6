#include <lockstep/dense/instances.hpp>

namespace lockstep::detail {
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_LARGE_INSTANCES, template)
}
