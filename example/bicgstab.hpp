// A short Krylov loop on Kokkos Kernels.
#pragma once

// Kokkos Kernels 3.4 copies a functor of spmv before it has set every member.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <KokkosBlas1_axpby.hpp>
#include <KokkosBlas1_dot.hpp>
#include <KokkosSparse_spmv.hpp>

template <class Device>
using Crs = KokkosSparse::CrsMatrix<double, int, Device, void, int>;
template <class Device>
using Vector = Kokkos::View<double*, Device>;

inline constexpr double tolerance = 1e-8;

/// BiCGStab, preconditioned from the right, from x = 0. Returns the number of iterations.
template <class Device, class Ilu>
int bicgstab(const Crs<Device>& a, const Ilu& ilu, const Vector<Device>& b,
             const Vector<Device>& x) {
  using KokkosBlas::axpby;
  using KokkosBlas::dot;
  const auto vector = [&] { return Vector<Device>("work", b.size()); };
  const Vector<Device> r = vector(), shadow = vector(), p = vector(), v = vector(), t = vector(),
                       z = vector();
  const auto precondition_and_multiply = [&](const Vector<Device>& in, const Vector<Device>& out) {
    ilu.apply(typename Device::execution_space(), in, z);
    KokkosSparse::spmv("N", 1.0, a, z, 0.0, out);
  };
  const auto step = [&](double length, const Vector<Device>& product) {
    axpby(length, z, 1.0, x);
    axpby(-length, product, 1.0, r);
    return !(dot(r, r) > 1e-4 * tolerance * tolerance * dot(b, b));
  };
  Kokkos::deep_copy(r, b);
  Kokkos::deep_copy(p, b);
  ilu.apply(typename Device::execution_space(), b, shadow);
  constexpr int limit = 2000;
  for (int iteration = 1; iteration < limit; ++iteration) {
    precondition_and_multiply(p, v);
    const double projection = dot(shadow, v);
    if (step(dot(shadow, r) / projection, v)) return iteration;
    precondition_and_multiply(r, t);
    const double omega = dot(t, r) / dot(t, t);
    if (step(omega, t)) return iteration;
    axpby(-omega, v, 1.0, p);
    axpby(1.0, r, dot(shadow, r) / (projection * omega), p);
  }
  return limit;
}
