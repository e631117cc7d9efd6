#include <lockstep/sparse/ilu/instances.hpp>

namespace lockstep::detail {
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_ILU_INSTANCES, template)
}
