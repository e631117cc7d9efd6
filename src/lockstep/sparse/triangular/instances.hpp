// The triangular solver's compiled instances.
#pragma once

#include <lockstep/core/type_lists.hpp>
#include <lockstep/sparse/triangular/system.hpp>

#define LOCKSTEP_TRIANGULAR_INSTANCES_OF_SCALAR(keyword, Exec, T) \
  keyword class Substitution<Exec, T>;                            \
  keyword class TriangularSystem<Exec, T>;
#define LOCKSTEP_TRIANGULAR_INSTANCES_OF_INDICES(keyword, Exec, Ordinal, Offset)      \
  keyword Input<Exec> copy_input(const Exec&, const char*, Pattern<Ordinal, Offset>); \
  keyword void compare_with_input(const Exec&, const char*, const Input<Exec>&,       \
                                  Pattern<Ordinal, Offset>);
#define LOCKSTEP_TRIANGULAR_INSTANCES(keyword, Exec)                                            \
  keyword void sort_rows(const Exec&, Segments, int*, int*);                                    \
  keyword Triangles split_into_triangles(const Exec&, Rows, Relabelling, bool&);                \
  keyword RowOrder<Exec> order_rows(const Exec&, Strict, Index, Triangle, Relabelling, Index*); \
  keyword OwnedTriangle<Exec> lay_out_triangle(const Exec&, Strict, Index, TriangleKind,        \
                                               const RowOrder<Exec>&, Index*);                  \
  keyword TriangularAnalysis<Exec> analyze_triangular(const Exec&, Input<Exec>, Triangle,       \
                                                      TriangularOptions);                       \
  LOCKSTEP_FOR_EACH_INDEX_PAIR(LOCKSTEP_TRIANGULAR_INSTANCES_OF_INDICES, keyword, Exec)         \
  LOCKSTEP_FOR_EACH_SCALAR(LOCKSTEP_TRIANGULAR_INSTANCES_OF_SCALAR, keyword, Exec)

namespace lockstep::detail {
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_TRIANGULAR_INSTANCES, extern template)
}
