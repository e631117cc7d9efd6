// Small dense matrices, in batches or inside a kernel. See docs/dense.md.
#pragma once

#include <lockstep/core/checks.hpp>
#include <lockstep/dense/instances.hpp>

namespace lockstep {

/// Replaces m by its inverse, on the host or in any kernel.
template <class T, int N>
LOCKSTEP_INLINE Status invert(Matrix<T, N>& m) {
  static_assert(detail::is_real<T>, "lockstep::invert: m must hold float or double");
  static_assert(N <= detail::max_unrolled_size, "lockstep::invert: m must be at most 8 x 8");
  Matrix<detail::Number<T>, N> numbers;
  LOCKSTEP_UNROLL
  for (int e = 0; e < N * N; ++e) numbers.values[e] = detail::to_number(m.values[e]);
  const auto status = detail::invert_unrolled(numbers);
  LOCKSTEP_UNROLL
  for (int e = 0; e < N * N; ++e) m.values[e] = detail::to_scalar(numbers.values[e]);
  return static_cast<Status>(status[0]);
}

/// Inverts each matrix of a(batch, n, n). `inverse` may be `a` itself. Does not block.
template <class Exec, class A, class Inverse, class Statuses>
void invert(const Exec& exec, const A& a, const Inverse& inverse, const Statuses& status) {
  using namespace detail;
  using T = Value<A>;
  constexpr bool good_a = is_input<Exec, A, 3>() && is_real<T>;
  constexpr bool good_inverse = is_output<Exec, Inverse, T, 3>();
  constexpr bool good_status = is_output<Exec, Statuses, Status, 1>();
  static_assert(good_a,
                "lockstep::invert: A must be a rank-3 View of float or double that the "
                "execution space, the first argument, can access");
  static_assert(
      !good_a || good_inverse,
      "lockstep::invert: inverse must be an accessible rank-3 View of A's element type, not const");
  static_assert(!good_a || !good_inverse || good_status,
                "lockstep::invert: status must be an accessible rank-1 View of lockstep::Status");
  if constexpr (good_a && good_inverse && good_status) {
    const Region region("invert");
    const auto batch = strided<const T, 3>(a);
    const Index size = batch.extents[0];
    const Index n = batch.extents[1];
    require_extents("invert", "A", a, {size, n, n}, "to be square");
    require_extents("invert", "inverse", inverse, batch.extents, "to match A");
    require_extents("invert", "status", status, {size}, "to match A");
    require_same_or_disjoint("invert", "A and inverse", a, inverse);
    if (n < 1 || n > max_unrolled_size) {
      reject("invert", "A's matrices have size " + std::to_string(n) + ", outside 1 to 8");
    }
    invert_batch(exec,
                 InvertArguments<T>{batch, strided<T, 3>(inverse), strided<Status, 1>(status)});
  }
}

}  // namespace lockstep
