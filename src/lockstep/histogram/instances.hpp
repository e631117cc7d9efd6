// The histogram's compiled instances.
#pragma once

#include <lockstep/core/type_lists.hpp>
#include <lockstep/histogram/count.hpp>

#define LOCKSTEP_HISTOGRAM_INSTANCE(keyword, Exec, S) keyword void count_job(const Exec&, Job<S>);
#define LOCKSTEP_HISTOGRAM_INSTANCES(...) \
  LOCKSTEP_FOR_EACH_SAMPLE(LOCKSTEP_HISTOGRAM_INSTANCE, __VA_ARGS__)

namespace lockstep::detail {
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_HISTOGRAM_INSTANCES, extern template)
}
