// Checks a batched call and brings it into canonical form.
#pragma once

#include <string>

#include <lockstep/core/checks.hpp>
#include <lockstep/dense/instances.hpp>

namespace lockstep {

/// `DenseOptions{}.reciprocal_condition(view)` asks for 1 / (the scaled matrix's condition number
/// in the 1-norm), one for each matrix, in a View of float or double.
template <class View = void*>
struct DenseOptions {
  View reciprocal_condition_view{};

  template <class Given>
  [[nodiscard]] DenseOptions<Given> reciprocal_condition(const Given& view) const {
    return {view};
  }
};

DenseOptions()->DenseOptions<>;

namespace detail {

/// Fails on the first argument of a wrong type.
template <class Exec, class A, class Result, int MinRank, int MaxRank, class Statuses = void>
constexpr bool check_dense_types() {
  constexpr bool a = is_input<Exec, A, 3>() && is_real_or_complex<Value<A>>;
  constexpr bool result = is_output<Exec, Result, Value<A>, MinRank, MaxRank>();
  constexpr bool status = std::is_void_v<Statuses> || is_output<Exec, Statuses, Status, 1>();
  static_assert(a,
                "lockstep dense: A must be a View (batch, n, n) of float, double or "
                "Kokkos::complex that the execution space, the first argument, can access");
  static_assert(!a || result,
                "lockstep dense: the result must be an accessible View of A's element type, not "
                "const: of rank 3, or 2 for one right-hand side, or 1 for determinants");
  static_assert(!a || !result || status,
                "lockstep dense: status must be an accessible rank-1 View of lockstep::Status");
  return a && result && status;
}

template <class Exec, class B, class X>
constexpr bool check_right_sides() {
  constexpr bool good = std::is_same_v<Value<B>, Value<X>> &&
                        (is_input<Exec, X, 2>() ? is_input<Exec, B, 2>() : is_input<Exec, B, 3>());
  static_assert(good || !is_input<Exec, X, 2, 3>(),
                "lockstep::solve: b must be an accessible View of x's element type and rank");
  return good;
}

template <class A, class Result>
DenseJob<Value<A>> make_dense_job(Task task, const char* function, const A& a,
                                  const Result& result) {
  using T = Value<A>;
  DenseJob<T> job{task, strided<const T, 3>(a), strided<T, 3>(result), {}, {}, {}};
  const Index n = job.a.extents[1];
  require_extents(function, "A", a, {job.size(), n, n}, "to be square");
  constexpr Index max_size = 46340;
  if (n > max_size)
    reject(function,
           "A's matrices have size " + std::to_string(n) + ", above " + std::to_string(max_size));
  return job;
}

template <class Exec, class T, class Statuses, class Condition, class... Others>
void add_reports(const char* function, DenseJob<T>& job, const Statuses& status,
                 const DenseOptions<Condition>& options, const Others&... others) {
  require_extents(function, "status", status, {job.size()}, "to match A");
  job.status = strided<Status, 1>(status);
  constexpr bool has_condition = is_output<Exec, Condition, Real<T>, 1>();
  static_assert(has_condition || std::is_same_v<Condition, void*>,
                "lockstep dense: the reciprocal condition must be an accessible rank-1 View of "
                "A's real type");
  if constexpr (has_condition) {
    const Condition& view = options.reciprocal_condition_view;
    require_extents(function, "the reciprocal condition", view, {job.size()}, "to match A");
    (require_disjoint(function, "the reciprocal condition and a matrix", view, others), ...);
    job.reciprocal_condition = strided<Real<T>, 1>(view);
  }
}

/// Matrices of size 0 are regular, and their determinant is 1.
template <class T>
struct ConcludeEmpty {
  DenseJob<T> job;

  LOCKSTEP_INLINE void operator()(Index index) const {
    if (job.task == Task::determinant) job.result(index, 0, 0) = T(1);
    if (job.status.data != nullptr) job.status(index) = Status::ok;
    if (job.reciprocal_condition.data != nullptr) job.reciprocal_condition(index) = 1;
  }
};

template <Task Which, class Exec, class T>
void start_dense(const Exec& exec, const char* label, const DenseJob<T>& job) {
  if (job.n() == 0) return for_each_index(exec, label, job.size(), ConcludeEmpty<T>{job});
  if (job.size() != 0) run_dense<Which>(exec, label, job);
}

template <Task Which, class Exec, class A, class Inverse, class Statuses, class Condition>
void invert_batch(const char* function, const char* label, const Exec& exec, const A& a,
                  const Inverse& inverse, const Statuses& status,
                  const DenseOptions<Condition>& options) {
  if constexpr (check_dense_types<Exec, A, Inverse, 3, 3, Statuses>()) {
    const Region region(function);
    auto job = make_dense_job(Which, function, a, inverse);
    require_extents(function, "inverse", inverse, job.a.extents, "to match A");
    require_same_or_disjoint(function, "A and inverse", a, inverse);
    add_reports<Exec>(function, job, status, options, a, inverse);
    start_dense<Which>(exec, label, job);
  }
}

}  // namespace detail
}  // namespace lockstep
