// Dense functions on a batch A(batch, n, n), in any layout. status(batch) tells what became of
// each matrix; a failed one's result is all NaN.
#pragma once

#include <lockstep/dense/make_job.hpp>

namespace lockstep {

/// `inverse` may be A itself.
template <class Exec, class A, class Inverse, class Statuses, class Condition = void*>
void invert(const Exec& exec, const A& a, const Inverse& inverse, const Statuses& status,
            const DenseOptions<Condition>& options = {}) {
  detail::invert_batch<detail::Task::invert>("invert", "lockstep::invert::eliminate", exec, a,
                                             inverse, status, options);
}

/// The same for symmetric or Hermitian positive definite matrices, given by their lower triangles.
template <class Exec, class A, class Inverse, class Statuses, class Condition = void*>
void invert_spd(const Exec& exec, const A& a, const Inverse& inverse, const Statuses& status,
                const DenseOptions<Condition>& options = {}) {
  detail::invert_batch<detail::Task::invert_spd>("invert_spd", "lockstep::invert_spd::eliminate",
                                                 exec, a, inverse, status, options);
}

/// Solves A x = b, for b(batch, n) or b(batch, n, right-hand sides). x may be b itself.
template <class Exec, class A, class B, class X, class Statuses, class Condition = void*>
void solve(const Exec& exec, const A& a, const B& b, const X& x, const Statuses& status,
           const DenseOptions<Condition>& options = {}) {
  using namespace detail;
  if constexpr (check_dense_types<Exec, A, X, 2, 3, Statuses>() &&
                check_right_sides<Exec, B, X>()) {
    const Region region("solve");
    auto job = make_dense_job(Task::solve, "solve", a, x);
    job.extra = without_const(strided<const Value<A>, 3>(b));
    require_extents("solve", "b", b, {job.size(), job.n(), job.extra.extents[2]}, "to match A");
    require_extents("solve", "x", x, job.extra.extents, "to match b");
    require_same_or_disjoint("solve", "b and x", b, x);
    require_disjoint("solve", "A and x", a, x);
    add_reports<Exec>("solve", job, status, options, a, b, x);
    start_dense<Task::solve>(exec, "lockstep::solve::eliminate", job);
  }
}

/// Sets determinants(batch). A matrix with a NaN or an infinity gives NaN.
template <class Exec, class A, class Determinants>
void determinant(const Exec& exec, const A& a, const Determinants& determinants) {
  using namespace detail;
  if constexpr (check_dense_types<Exec, A, Determinants, 1, 1>()) {
    const Region region("determinant");
    const auto job = make_dense_job(Task::determinant, "determinant", a, determinants);
    require_extents("determinant", "determinants", determinants, {job.size()}, "to match A");
    require_disjoint("determinant", "A and determinants", a, determinants);
    start_dense<Task::determinant>(exec, "lockstep::determinant::eliminate", job);
  }
}

/// For real symmetric matrices up to n = 8, given by their lower triangles: ascending
/// values(batch, k), and orthonormal vectors(batch, :, k), which may be A itself.
template <class Exec, class A, class Values, class Vectors, class Statuses>
void eigh(const Exec& exec, const A& a, const Values& values, const Vectors& vectors,
          const Statuses& status) {
  using namespace detail;
  if constexpr (check_dense_types<Exec, A, Vectors, 3, 3, Statuses>()) {
    constexpr bool good = is_real<Value<A>> && is_output<Exec, Values, Value<A>, 2>();
    static_assert(good,
                  "lockstep::eigh: A must hold float or double, and values must be an accessible "
                  "rank-2 View of that type, not const");
    if constexpr (good) {
      const Region region("eigh");
      auto job = make_dense_job(Task::eigh, "eigh", a, vectors);
      if (job.n() > max_eigh_size)
        reject("eigh", "A's matrices have size " + std::to_string(job.n()) + ", above 8");
      require_extents("eigh", "values", values, job.a.extents, "to match A");
      require_extents("eigh", "vectors", vectors, job.a.extents, "to match A");
      require_same_or_disjoint("eigh", "A and vectors", a, vectors);
      require_disjoint("eigh", "A and values", a, values);
      require_disjoint("eigh", "values and vectors", values, vectors);
      job.extra = strided<Value<A>, 3>(values);
      add_reports<Exec>("eigh", job, status, DenseOptions<>{});
      start_dense<Task::eigh>(exec, "lockstep::eigh::rotate", job);
    }
  }
}

LOCKSTEP_REFUSE_WITHOUT_INSTANCE(invert)
LOCKSTEP_REFUSE_WITHOUT_INSTANCE(invert_spd)
LOCKSTEP_REFUSE_WITHOUT_INSTANCE(solve)
LOCKSTEP_REFUSE_WITHOUT_INSTANCE(determinant)
LOCKSTEP_REFUSE_WITHOUT_INSTANCE(eigh)

}  // namespace lockstep
