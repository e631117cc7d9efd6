#include <lockstep/histogram/instances.hpp>

namespace lockstep::detail {
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_HISTOGRAM_INSTANCES, template)
}
