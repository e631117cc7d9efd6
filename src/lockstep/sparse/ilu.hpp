// Incomplete LU factorization. See docs/sparse.md.
#pragma once

#include <stdexcept>
#include <string>

#include <lockstep/sparse/ilu_instances.hpp>

namespace lockstep {

/// Owns the factors of the square part of a matrix. All members but `apply` block.
template <class Exec, class Crs>
class Ilu {
  static_assert(detail::is_crs_input<Exec, Crs>(),
                "lockstep::Ilu: A must be a KokkosSparse::CrsMatrix that the execution space, the "
                "first argument, can access");
  using T = detail::ScalarOf<Crs>;
  using Ordinal = detail::OrdinalOf<Crs>;
  using Offset = detail::OffsetOf<Crs>;
  static_assert(detail::is_real<T>, "lockstep::Ilu: A must hold float or double");

 public:
  using Factor =
      KokkosSparse::CrsMatrix<T, Ordinal, typename Crs::device_type,
                              std::conditional_t<std::is_void_v<typename Crs::memory_traits>, void,
                                                 Kokkos::MemoryTraits<0>>,
                              Offset>;

  /// Throws ZeroPivot if A has no such factors.
  Ilu(const Exec& exec, const Crs& a, int level_of_fill = 0)
      : factors_(exec, analyze(exec, a, level_of_fill)) {
    const detail::Region region("Ilu::factor");
    factor(exec, a);
  }

  // A copy would share the factors and the solves' workspace.
  Ilu(const Ilu&) = delete;
  Ilu& operator=(const Ilu&) = delete;
  Ilu(Ilu&&) noexcept = default;
  Ilu& operator=(Ilu&&) noexcept = default;
  ~Ilu() = default;

  /// Factors new values on the same pattern. If it throws, the factors are unusable until a later
  /// call succeeds.
  void refactor(const Exec& exec, const Crs& a) {
    const detail::Region region("Ilu::refactor");
    usable_ = false;
    detail::require_value_for_each_entry("Ilu::refactor", a);
    factors_.require_same_pattern(exec, detail::pattern_of(a));
    factor(exec, a);
  }

  /// Solves L U x = b, where x may be b itself. It neither allocates nor blocks. Calls on one
  /// object share its workspace, so they must not run at the same time.
  template <class B, class X>
  void apply(const Exec& exec, const B& b, const X& x) const {
    using namespace detail;
    static_assert(
        is_input<Exec, B, 1>() && std::is_same_v<Value<B>, T> && is_output<Exec, X, T, 1>(),
        "lockstep::Ilu::apply: b and x must be accessible rank-1 Views of A's scalar type, and x "
        "not const");
    const Region region("Ilu::apply");
    require_usable("Ilu::apply");
    require_extents("Ilu::apply", "b", b, {factors_.size()}, "to match A");
    require_extents("Ilu::apply", "x", x, {factors_.size()}, "to match A");
    require_same_or_disjoint("Ilu::apply", "b and x", b, x);
    factors_.solve(exec, strided<const T, 1>(b), strided<T, 1>(x));
  }

  /// A copy of L, without its diagonal of ones.
  Factor lower(const Exec& exec) const { return copy(exec, "Ilu::lower", detail::Triangle::lower); }

  /// A copy of U.
  Factor upper(const Exec& exec) const { return copy(exec, "Ilu::upper", detail::Triangle::upper); }

 private:
  static auto analyze(const Exec& exec, const Crs& a, int level_of_fill) {
    using namespace detail;
    const Region region("Ilu::analyze");
    if (level_of_fill != 0) {
      reject("Ilu",
             "the level of fill is " + std::to_string(level_of_fill) + ", but only 0 is supported");
    }
    require_value_for_each_entry("Ilu", a);
    require_square_part("Ilu", pattern_of(a));
    validate(exec, "Ilu", pattern_of(a));
    return analyze_ilu(exec, pattern_of(a));
  }

  void factor(const Exec& exec, const Crs& a) {
    factors_.load_values(exec, detail::pattern_of(a), a.values.data());
    factors_.factor(exec);
    usable_ = true;
  }

  void require_usable(const char* function) const {
    if (!usable_) {
      throw std::logic_error(std::string("lockstep::") + function +
                             ": the last refactor failed, so there are no factors");
    }
  }

  Factor copy(const Exec& exec, const char* function, detail::Triangle triangle) const {
    using namespace detail;
    const Region region(function);
    require_usable(function);
    const FactorPart<Ordinal, Offset> part{factors_.analysis().pattern(), triangle};
    const auto size = static_cast<Ordinal>(factors_.size());
    const auto row_map = allocate_view<typename Factor::row_map_type::non_const_type>(
        exec, "lockstep::Ilu::row_map", factors_.size() + 1);
    const Index count = export_row_map(exec, part, row_map.data());
    const auto entries =
        allocate_view<typename Factor::index_type>(exec, "lockstep::Ilu::entries", count);
    const auto values =
        allocate_view<typename Factor::values_type>(exec, "lockstep::Ilu::values", count);
    export_entries(exec, part, factors_.values(), row_map.data(), entries.data(), values.data());
    return Factor("lockstep::Ilu::factor", size, size, static_cast<Offset>(count), values, row_map,
                  entries);
  }

  detail::IluFactors<Exec, T, Ordinal, Offset> factors_;
  bool usable_ = false;
};

}  // namespace lockstep
