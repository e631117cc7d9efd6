// A readable error for a call that lacks its first argument.
#pragma once

#include <Kokkos_Core.hpp>
#include <type_traits>

namespace lockstep::detail {

/// Whether T is what a call takes after its instance.
template <class T>
inline constexpr bool is_data = Kokkos::is_view<T>::value;

}  // namespace lockstep::detail

#define LOCKSTEP_REFUSE_WITHOUT_INSTANCE(name)                                             \
  template <class First, class... Rest, std::enable_if_t<detail::is_data<First>, int> = 0> \
  int(name)(const First& /*data*/, const Rest&... /*more*/) {                              \
    static_assert(!detail::is_data<First>,                                                 \
                  "lockstep::" #name                                                       \
                  ": the first argument must be an execution space instance, such as "     \
                  "Kokkos::DefaultExecutionSpace()");                                      \
    return 0;                                                                              \
  }
