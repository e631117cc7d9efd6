// Incomplete LU factorization. See docs/ilu.md.
#pragma once

#include <cstdint>
#include <string>

#include <lockstep/sparse/ilu/instances.hpp>
#include <lockstep/sparse/triangular/arguments.hpp>

namespace lockstep {
namespace detail {

template <class R>
void require_valid(int level_of_fill, const IluOptions& options) {
  require_not_negative("Ilu", "the level of fill", level_of_fill);
  require_not_negative("Ilu", "jacobi_sweeps", options.jacobi_sweeps);
  const auto require = [](const char* name, double value, bool in_range, const char* range) {
    if (!in_range || !all(is_finite(Pack<R>(static_cast<R>(value)))))
      reject("Ilu", std::string(name) + " is " + std::to_string(value) + " but must be " + range);
  };
  require("shift", options.shift, true, "finite in A's scalar type");
  require("relative_shift", options.relative_shift, true, "finite in A's scalar type");
  require("relaxation", options.relaxation, options.relaxation >= 0 && options.relaxation <= 1,
          "from 0 to 1");
  require("min_pivot", options.min_pivot, options.min_pivot >= 0, "finite and not negative");
}

}  // namespace detail

/// Owns the factors of the square part of a matrix. All calls with an instance but `apply` block.
template <class Exec, class Crs>
class Ilu {
  static_assert(detail::is_crs_input<Exec, Crs>(),
                "lockstep::Ilu: A must be a KokkosSparse::CrsMatrix that the execution space, the "
                "first argument, can access");
  using Device = typename detail::AsCrs<Crs>::device_type;
  using Traits = typename detail::AsCrs<Crs>::memory_traits;
  using T = detail::ScalarOf<Crs>;
  using Ordinal = detail::OrdinalOf<Crs>;
  using Offset = detail::OffsetOf<Crs>;
  static_assert(detail::is_real_or_complex<T>,
                "lockstep::Ilu: A must hold float, double or Kokkos::complex of them");

 public:
  using Factor = KokkosSparse::CrsMatrix<
      T, Ordinal, Device, std::conditional_t<std::is_void_v<Traits>, void, Kokkos::MemoryTraits<0>>,
      Offset>;
  using Permutation = Kokkos::View<Ordinal*, Device>;

  /// Throws ZeroPivot if A has no such factors.
  Ilu(const Exec& exec, const Crs& a, int level_of_fill = 0, const IluOptions& options = {})
      : Ilu(detail::Region("Ilu"), exec, a, level_of_fill, options) {}

  // A copy would share the factors and the solves' workspace.
  Ilu(const Ilu&) = delete;
  Ilu& operator=(const Ilu&) = delete;
  Ilu(Ilu&&) noexcept = default;
  Ilu& operator=(Ilu&&) noexcept = default;
  ~Ilu() = default;

  /// Factors new values on the same pattern. If it throws, the factors are unusable until a later
  /// call succeeds.
  void refactor(const Exec& exec, const Crs& a) {
    const char* function = "Ilu::refactor";
    const detail::Region region(function);
    usable_ = false;
    detail::require_value_for_each_entry(function, a);
    detail::compare_with_input(exec, function, factors_.analysis().input, detail::pattern_of(a));
    replaced_pivots_ = factors_.factor(exec, function, a.values.data());
    usable_ = true;
  }

  /// Solves L U x = b for each column of b, where x may be b itself. It neither allocates nor
  /// blocks. Calls on one object share its workspace, so they must not run at the same time.
  template <class B, class X>
  void apply(const Exec& exec, const B& b, const X& x, Transpose transpose = Transpose::no) const {
    using namespace detail;
    if constexpr (check_right_side_and_solution<Exec, T, B, X>()) {
      const Region region("Ilu::apply");
      require_usable(usable_, "Ilu::apply", "refactor");
      require_right_side_and_solution("Ilu::apply", factors_.analysis().size(), b, x);
      factors_.solve(exec, transpose, strided<const T, 2>(b), strided<T, 2>(x));
    }
  }

  /// A copy of L, without its diagonal of ones.
  Factor lower(const Exec& exec) const { return copy(exec, "Ilu::lower", Triangle::lower); }

  /// A copy of U.
  Factor upper(const Exec& exec) const { return copy(exec, "Ilu::upper", Triangle::upper); }

  /// Row and column i of the factors are row and column permutation(i) of A.
  Permutation permutation(const Exec& exec) const {
    const detail::Region region("Ilu::permutation");
    const auto& analysis = factors_.analysis();
    auto result =
        detail::allocate_view<Permutation>(exec, "lockstep::Ilu::permutation", analysis.size());
    detail::export_permutation(exec, analysis.lower.plain.labels, analysis.size(), result.data());
    return result;
  }

  /// How many pivots `min_pivot` replaced in the last factorization that succeeded.
  std::int64_t replaced_pivots() const { return replaced_pivots_; }

 private:
  using Factors = detail::IluFactors<detail::AsSpace<Exec>, T>;

  Ilu(const detail::Region& /*whole_call*/, const Exec& exec, const Crs& a, int level_of_fill,
      const IluOptions& options)
      : factors_(analyze(exec, a, level_of_fill, options)),
        replaced_pivots_(factors_.factor(exec, "Ilu", a.values.data())) {}

  static Factors analyze(const Exec& exec, const Crs& a, int level_of_fill,
                         const IluOptions& options) {
    using namespace detail;
    require_valid<Real<T>>(level_of_fill, options);
    require_value_for_each_entry("Ilu", a);
    return Factors(exec,
                   analyze_ilu(exec, copy_input(exec, "Ilu", pattern_of(a)), level_of_fill,
                               options.ordering, count_limit<Offset>),
                   options);
  }

  Factor copy(const Exec& exec, const char* function, Triangle triangle) const {
    using namespace detail;
    const Region region(function);
    require_usable(usable_, function, "refactor");
    const auto& analysis = factors_.analysis();
    const TriangleLayout& layout = triangle == Triangle::lower ? analysis.lower : analysis.upper;
    const auto row_map = allocate_view<typename Factor::row_map_type::non_const_type>(
        exec, "lockstep::Ilu::row_map", analysis.size() + 1);
    const auto entries =
        allocate_view<typename Factor::index_type>(exec, "lockstep::Ilu::entries", layout.entries);
    const auto values =
        allocate_view<typename Factor::values_type>(exec, "lockstep::Ilu::values", layout.entries);
    export_factor(exec, layout, factors_.values(triangle), row_map.data(), entries.data(),
                  values.data());
    const auto size = static_cast<Ordinal>(analysis.size());
    return Factor("lockstep::Ilu::factor", size, size, static_cast<Offset>(layout.entries), values,
                  row_map, entries);
  }

  Factors factors_;
  std::int64_t replaced_pivots_ = 0;
  bool usable_ = true;
};

}  // namespace lockstep
