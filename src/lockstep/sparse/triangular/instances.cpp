#include <lockstep/sparse/triangular/instances.hpp>

namespace lockstep::detail {
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_TRIANGULAR_INSTANCES, template)
}
