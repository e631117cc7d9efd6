// Coloring's compiled instances.
#pragma once

#include <lockstep/core/type_lists.hpp>
#include <lockstep/sparse/greedy.hpp>
#include <lockstep/sparse/recover.hpp>

#define LOCKSTEP_RECOVER_INSTANCE(keyword, Exec, Ordinal, Offset, T)        \
  keyword void recover_values(const Exec&, const int*, Strided<const T, 2>, \
                              Pattern<Ordinal, Offset>, T*);
#define LOCKSTEP_PATTERN_INSTANCES(keyword, Exec, Ordinal, Offset)                                \
  keyword int color_greedily(const Exec&, Pattern<Ordinal, Offset>, Index, Conflict, VertexOrder, \
                             int*);                                                               \
  LOCKSTEP_FOR_EACH_REAL(LOCKSTEP_RECOVER_INSTANCE, keyword, Exec, Ordinal, Offset)
#define LOCKSTEP_SEED_INSTANCE(keyword, Exec, T) \
  keyword void write_seed(const Exec&, const int*, Strided<T, 2>);
#define LOCKSTEP_COLORING_INSTANCES(...)                                \
  LOCKSTEP_FOR_EACH_INDEX_PAIR(LOCKSTEP_PATTERN_INSTANCES, __VA_ARGS__) \
  LOCKSTEP_FOR_EACH_REAL(LOCKSTEP_SEED_INSTANCE, __VA_ARGS__)

namespace lockstep::detail {
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_COLORING_INSTANCES, extern template)
}
