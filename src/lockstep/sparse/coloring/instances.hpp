// Coloring's compiled instances.
#pragma once

#include <lockstep/core/type_lists.hpp>
#include <lockstep/sparse/coloring/check.hpp>
#include <lockstep/sparse/coloring/greedy.hpp>
#include <lockstep/sparse/coloring/recover.hpp>

#define LOCKSTEP_RECOVER_INSTANCE(keyword, Exec, Ordinal, Offset, T)                          \
  keyword void recover_values(const Exec&, Compression<Ordinal, Offset>, Strided<const T, 2>, \
                              Strided<T, 3>);
#define LOCKSTEP_COLORING_INSTANCES_OF_INDICES(keyword, Exec, Ordinal, Offset)                  \
  keyword int color_greedily(const Exec&, Pattern<Ordinal, Offset>, ColoringKind, ColorOptions, \
                             int*);                                                             \
  keyword std::optional<Conflict> search_for_conflict(const Exec&, Pattern<Ordinal, Offset>,    \
                                                      ColoringKind, const int*);                \
  LOCKSTEP_FOR_EACH_REAL(LOCKSTEP_RECOVER_INSTANCE, keyword, Exec, Ordinal, Offset)
#define LOCKSTEP_SEED_INSTANCE(keyword, Exec, T) \
  keyword void write_seed(const Exec&, const int*, int, Index, Strided<T, 2>);
#define LOCKSTEP_COLORING_INSTANCES(keyword, Exec)                                           \
  keyword void list_by_color(const Exec&, const int*, Index, int, bool, std::size_t*, int*); \
  keyword void require_colors_in_range(const Exec&, const char*, const int*, Index, int);    \
  LOCKSTEP_FOR_EACH_INDEX_PAIR(LOCKSTEP_COLORING_INSTANCES_OF_INDICES, keyword, Exec)        \
  LOCKSTEP_FOR_EACH_REAL(LOCKSTEP_SEED_INSTANCE, keyword, Exec)

namespace lockstep::detail {
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_COLORING_INSTANCES, extern template)
}
