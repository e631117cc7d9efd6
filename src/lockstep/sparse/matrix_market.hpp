#pragma once

#include <Kokkos_Complex.hpp>
#include <cstdint>
#include <string>

#include <lockstep/sparse/matrix_market_parser.hpp>
#include <lockstep/sparse/pattern.hpp>

namespace lockstep {
namespace detail {

/// A View with element(i) at each index.
template <class View, class Exec, class Element>
View upload(const Exec& exec, const char* label, std::size_t size, Element element) {
  using T = typename View::value_type;
  const Kokkos::View<T*, Kokkos::HostSpace> host(
      Kokkos::view_alloc(Kokkos::WithoutInitializing, std::string(label)), size);
  for (std::size_t i = 0; i < size; ++i) host(i) = static_cast<T>(element(i));
  auto view = allocate_view<View>(exec, label, size);
  Kokkos::deep_copy(exec, view, host);
  exec.fence();
  return view;
}

}  // namespace detail

/// Reads a Matrix Market file into a KokkosSparse::CrsMatrix with sorted rows. Blocks. A bad file
/// throws std::runtime_error with its name, the line and the cause.
template <class Crs, class Exec>
Crs read_matrix_market(const Exec& exec, const std::string& path) {
  using namespace detail;
  static_assert(is_crs_input<Exec, Crs>(),
                "lockstep::read_matrix_market: the template argument must be a "
                "KokkosSparse::CrsMatrix that the execution space can access");
  using T = typename Crs::value_type;
  constexpr bool is_single = std::is_same_v<T, float> || std::is_same_v<T, Kokkos::complex<float>>;
  using Real = std::conditional_t<is_single, float, double>;
  constexpr bool is_complex = std::is_same_v<T, Kokkos::complex<Real>>;
  static_assert(is_real<T> || is_complex,
                "lockstep::read_matrix_market: the matrix must hold float, double or "
                "Kokkos::complex of either, not const");

  const Region region("read_matrix_market");
  const auto matrix = parse_matrix_market<Real>(
      path, {count_limit<OrdinalOf<Crs>>, count_limit<OffsetOf<Crs>>, is_complex});
  const auto& entries = matrix.entries;
  const auto value = [&](std::size_t p) -> T {
    if constexpr (is_complex) {
      return {entries[p].re, entries[p].im};
    } else {
      return entries[p].re;
    }
  };
  return Crs(path, static_cast<OrdinalOf<Crs>>(matrix.rows),
             static_cast<OrdinalOf<Crs>>(matrix.columns),
             static_cast<OffsetOf<Crs>>(entries.size()),
             upload<typename Crs::values_type>(exec, "lockstep::read_matrix_market::values",
                                               entries.size(), value),
             upload<typename Crs::row_map_type::non_const_type>(
                 exec, "lockstep::read_matrix_market::row_map", matrix.row_map.size(),
                 [&](std::size_t row) { return matrix.row_map[row]; }),
             upload<typename Crs::index_type>(exec, "lockstep::read_matrix_market::entries",
                                              entries.size(),
                                              [&](std::size_t p) { return entries[p].column; }));
}

}  // namespace lockstep
