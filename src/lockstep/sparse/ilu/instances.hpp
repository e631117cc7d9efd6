// Ilu's compiled instances.
#pragma once

#include <lockstep/core/type_lists.hpp>
#include <lockstep/sparse/ilu/export.hpp>
#include <lockstep/sparse/ilu/factors.hpp>

#define LOCKSTEP_ILU_EXPORT_INSTANCE(keyword, Exec, T, Ordinal, Offset) \
  keyword void export_factor(const Exec&, const TriangleLayout&, const T*, Offset*, Ordinal*, T*);
#define LOCKSTEP_ILU_INSTANCES_OF_SCALAR(keyword, Exec, T) \
  keyword class IluFactors<Exec, T>;                       \
  LOCKSTEP_FOR_EACH_INDEX_PAIR(LOCKSTEP_ILU_EXPORT_INSTANCE, keyword, Exec, T)
#define LOCKSTEP_ILU_INSTANCES(keyword, Exec)                                               \
  keyword IluAnalysis<Exec> analyze_ilu(const Exec&, Input<Exec>, int, IluOrdering, Index); \
  LOCKSTEP_FOR_EACH_SCALAR(LOCKSTEP_ILU_INSTANCES_OF_SCALAR, keyword, Exec)

namespace lockstep::detail {
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_ILU_INSTANCES, extern template)
}
