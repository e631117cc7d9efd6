// Argument checks. A caller's mistake throws std::invalid_argument before anything is written.
#pragma once

#include <Kokkos_Core.hpp>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <type_traits>

#include <lockstep/core/overlap.hpp>
#include <lockstep/core/strided.hpp>
#include <lockstep/core/without_instance.hpp>

namespace lockstep::detail {

template <class Exec>
constexpr bool is_execution_space = Kokkos::is_execution_space<Exec>::value;

/// The element type of a View, without const, and void for any other type.
template <class View, bool = Kokkos::is_view<View>::value>
struct ValueOf {
  using type = void;
};
template <class View>
struct ValueOf<View, true> {
  using type = typename View::non_const_value_type;
};
template <class View>
using Value = typename ValueOf<View>::type;

/// Whether View is a View that Exec can read, with a rank in the given range.
template <class Exec, class View, int MinRank, int MaxRank = MinRank>
constexpr bool is_input() {
  if constexpr (is_execution_space<Exec> && Kokkos::is_view<View>::value) {
    return rank_of<View> >= MinRank && rank_of<View> <= MaxRank &&
           Kokkos::SpaceAccessibility<Exec, typename View::memory_space>::accessible;
  } else {
    return false;
  }
}

/// The same, and its elements are of type T and not const.
template <class Exec, class View, class T, int MinRank, int MaxRank = MinRank>
constexpr bool is_output() {
  if constexpr (is_input<Exec, View, MinRank, MaxRank>()) {
    return std::is_same_v<typename View::value_type, T>;
  } else {
    return false;
  }
}

[[noreturn]] inline void reject(const char* function, const std::string& cause) {
  throw std::invalid_argument(std::string("lockstep::") + function + ": " + cause);
}

inline std::string describe_extents(const Index* extents, int rank) {
  std::string text = "(";
  for (int d = 0; d < rank; ++d) text += (d == 0 ? "" : ", ") + std::to_string(extents[d]);
  return text + ")";
}

/// `reason` completes the message, as in "to match A".
template <class View>
void require_extents(const char* function, const char* name, const View& view,
                     const Index* expected, const char* reason) {
  const Footprint actual = footprint(view);
  for (int d = 0; d < actual.rank; ++d) {
    if (actual.extents[d] == expected[d]) continue;
    reject(function, std::string(name) + " has extents " +
                         describe_extents(actual.extents, actual.rank) + " but needs " +
                         describe_extents(expected, actual.rank) + " " + reason);
  }
}

template <class View>
void require_extents(const char* function, const char* name, const View& view,
                     std::initializer_list<Index> expected, const char* reason) {
  require_extents(function, name, view, expected.begin(), reason);
}

template <class A, class B>
void require_disjoint(const char* function, const char* names, const A& a, const B& b) {
  if (overlap(footprint(a), footprint(b))) reject(function, std::string(names) + " overlap");
}

/// For an output that may replace its input.
template <class A, class B>
void require_same_or_disjoint(const char* function, const char* names, const A& a, const B& b) {
  const Footprint first = footprint(a);
  const Footprint second = footprint(b);
  if (!coincide(first, second) && overlap(first, second)) {
    reject(function, std::string(names) + " overlap without being the same View");
  }
}

}  // namespace lockstep::detail
