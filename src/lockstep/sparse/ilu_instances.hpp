// Ilu's compiled instances.
#pragma once

#include <lockstep/core/type_lists.hpp>
#include <lockstep/sparse/ilu_export.hpp>
#include <lockstep/sparse/ilu_factors.hpp>

#define LOCKSTEP_ILU_INSTANCE(keyword, Exec, Ordinal, Offset, T)                                 \
  keyword class IluFactors<Exec, T, Ordinal, Offset>;                                            \
  keyword void export_entries(const Exec&, FactorPart<Ordinal, Offset>, const T*, const Offset*, \
                              Ordinal*, T*);
#define LOCKSTEP_ILU_INSTANCES_OF_INDICES(keyword, Exec, Ordinal, Offset)                        \
  keyword IluAnalysis<Exec, Ordinal, Offset> analyze_ilu(const Exec&, Pattern<Ordinal, Offset>); \
  keyword Index export_row_map(const Exec&, FactorPart<Ordinal, Offset>, Offset*);               \
  LOCKSTEP_FOR_EACH_REAL(LOCKSTEP_ILU_INSTANCE, keyword, Exec, Ordinal, Offset)
#define LOCKSTEP_ILU_INSTANCES(...) \
  LOCKSTEP_FOR_EACH_INDEX_PAIR(LOCKSTEP_ILU_INSTANCES_OF_INDICES, __VA_ARGS__)

namespace lockstep::detail {
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_ILU_INSTANCES, extern template)
}
