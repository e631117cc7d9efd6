// The checks that Ilu and TriangularSolver share.
#pragma once

#include <stdexcept>
#include <string>

#include <lockstep/sparse/pattern.hpp>

namespace lockstep::detail {

/// Fails with its message, or returns true.
template <class Exec, class T, class B, class X>
constexpr bool check_right_side_and_solution() {
  constexpr bool good =
      std::is_same_v<Value<B>, T> && ((is_input<Exec, B, 1>() && is_output<Exec, X, T, 1>()) ||
                                      (is_input<Exec, B, 2>() && is_output<Exec, X, T, 2>()));
  static_assert(good,
                "lockstep sparse solve: b and x must be accessible Views of A's scalar type, both "
                "of rank 1 or both of rank 2, and x not const");
  return good;
}

template <class B, class X>
void require_right_side_and_solution(const char* function, Index size, const B& b, const X& x) {
  const Index extents[] = {size, static_cast<Index>(b.extent(1))};
  require_extents(function, "b", b, extents, "to match A");
  require_extents(function, "x", x, extents, "to match b");
  require_same_or_disjoint(function, "b and x", b, x);
}

inline void require_usable(bool usable, const char* function, const char* update) {
  if (usable) return;
  throw std::logic_error(std::string("lockstep::") + function + ": the last " + update +
                         " failed, and none has succeeded since");
}

}  // namespace lockstep::detail
