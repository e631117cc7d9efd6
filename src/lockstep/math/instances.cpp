#include <lockstep/math/instances.hpp>

namespace lockstep::detail {
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_MATH_INSTANCES, template)
}
