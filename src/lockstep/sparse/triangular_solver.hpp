// Solves with a sparse triangular matrix. See docs/ilu.md.
#pragma once

#include <lockstep/sparse/triangular/arguments.hpp>
#include <lockstep/sparse/triangular/instances.hpp>

namespace lockstep {

/// Owns a copy of one triangle of a matrix's square part. All members but `solve` block.
template <class Exec, class Crs>
class TriangularSolver {
  static_assert(detail::is_crs_input<Exec, Crs>(),
                "lockstep::TriangularSolver: A must be a KokkosSparse::CrsMatrix that the "
                "execution space, the first argument, can access");
  using T = detail::ScalarOf<Crs>;
  static_assert(detail::is_real_or_complex<T>,
                "lockstep::TriangularSolver: A must hold float, double or Kokkos::complex of them");

 public:
  /// Throws ZeroPivot if a diagonal entry is missing, zero or not finite.
  TriangularSolver(const Exec& exec, const Crs& a, Triangle triangle,
                   TriangularOptions options = {})
      : system_(set_up(exec, a, triangle, options)) {}

  // A copy would share the values and the workspace.
  TriangularSolver(const TriangularSolver&) = delete;
  TriangularSolver& operator=(const TriangularSolver&) = delete;
  TriangularSolver(TriangularSolver&&) noexcept = default;
  TriangularSolver& operator=(TriangularSolver&&) noexcept = default;
  ~TriangularSolver() = default;

  /// Takes new values on the same pattern. If it throws, `solve` refuses until a call succeeds.
  void update(const Exec& exec, const Crs& a) {
    const char* function = "TriangularSolver::update";
    const detail::Region region(function);
    usable_ = false;
    detail::require_value_for_each_entry(function, a);
    detail::compare_with_input(exec, function, system_.input(), detail::pattern_of(a));
    system_.load(exec, function, a.values.data());
    usable_ = true;
  }

  /// Solves for each column of b, where x may be b itself. It neither allocates nor blocks. Calls
  /// on one object share its workspace, so they must not run at the same time.
  template <class B, class X>
  void solve(const Exec& exec, const B& b, const X& x, Transpose transpose = Transpose::no) const {
    using namespace detail;
    if constexpr (check_right_side_and_solution<Exec, T, B, X>()) {
      const char* function = "TriangularSolver::solve";
      const Region region(function);
      require_usable(usable_, function, "update");
      require_right_side_and_solution(function, system_.input().pattern.rows, b, x);
      system_.solve(exec, transpose, strided<const T, 2>(b), strided<T, 2>(x));
    }
  }

 private:
  using System = detail::TriangularSystem<detail::AsSpace<Exec>, T>;

  static System set_up(const Exec& exec, const Crs& a, Triangle triangle,
                       TriangularOptions options) {
    using namespace detail;
    const char* function = "TriangularSolver";
    const Region region(function);
    require_not_negative(function, "jacobi_sweeps", options.jacobi_sweeps);
    require_value_for_each_entry(function, a);
    System system(
        exec,
        analyze_triangular(exec, copy_input(exec, function, pattern_of(a)), triangle, options),
        options.jacobi_sweeps);
    system.load(exec, function, a.values.data());
    return system;
  }

  System system_;
  bool usable_ = true;
};

}  // namespace lockstep
