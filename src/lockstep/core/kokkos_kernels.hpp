// What differs between versions of Kokkos Kernels.
#pragma once

#include <Kokkos_Core.hpp>

#if KOKKOS_VERSION >= 40000 && __has_include(<KokkosSparse_Preconditioner.hpp>)
#define LOCKSTEP_HAS_PRECONDITIONER
#include <KokkosSparse_Preconditioner.hpp>

namespace lockstep::detail {

/// The View types that Preconditioner::apply takes, which have changed between versions.
template <class Method>
struct ApplyArguments;
template <class Class, class In, class Out, class Scalar>
struct ApplyArguments<void (Class::*)(const In&, const Out&, const char*, Scalar, Scalar) const> {
  using Input = In;
  using Output = Out;
};

}  // namespace lockstep::detail
#endif
