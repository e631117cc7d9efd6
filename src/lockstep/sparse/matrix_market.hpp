// Reads and writes Matrix Market files. See docs/matrix-market.md. Both calls block.
#pragma once

#include <string>
#include <vector>

#include <lockstep/core/number.hpp>
#include <lockstep/core/transfer.hpp>
#include <lockstep/sparse/matrix_market/host_matrix.hpp>
#include <lockstep/sparse/pattern.hpp>

namespace lockstep {
namespace detail {

template <class Exec, class Crs>
constexpr bool check_file_matrix() {
  constexpr bool is_matrix = is_crs_input<Exec, Crs>();
  constexpr bool has_scalars = is_real_or_complex<ScalarOf<Crs>>;
  static_assert(is_matrix,
                "lockstep Matrix Market: the matrix must be a KokkosSparse::CrsMatrix that the "
                "execution space, the first argument, can access");
  static_assert(
      has_scalars,
      "lockstep Matrix Market: the matrix must hold float, double or Kokkos::complex of either");
  return is_matrix && has_scalars;
}

/// A View of convert(item) for each item.
template <class View, class Exec, class Item, class Convert>
View view_of(const Exec& exec, const char* label, const std::vector<Item>& items, Convert convert) {
  using T = typename View::non_const_value_type;
  auto view = allocate_view<typename View::non_const_type>(exec, label, items.size());
  std::vector<T> staged(is_host<Exec> ? 0 : items.size());
  T* to = is_host<Exec> ? view.data() : staged.data();
  for (const Item& item : items) *to++ = static_cast<T>(convert(item));
  upload(exec, staged, view.data());
  return view;
}

template <class Crs, class Exec, class R>
Crs from_host_matrix(const Exec& exec, const HostMatrix<R>& matrix) {
  const auto& [starts, items] = matrix.rows;
  const auto value = [](const auto& entry) -> ScalarOf<Crs> {
    if constexpr (is_complex<ScalarOf<Crs>>) {
      return {entry.re, entry.im};
    } else {
      return entry.re;
    }
  };
  const char* label = "lockstep::read_matrix_market::matrix";
  return Crs(
      label, static_cast<OrdinalOf<Crs>>(matrix.rows.count()),
      static_cast<OrdinalOf<Crs>>(matrix.columns), static_cast<OffsetOf<Crs>>(items.size()),
      view_of<typename Crs::values_type>(exec, label, items, value),
      view_of<typename Crs::row_map_type>(exec, label, starts, [](std::size_t p) { return p; }),
      view_of<typename Crs::index_type>(exec, label, items,
                                        [](const auto& entry) { return entry.column; }));
}

/// A is valid.
template <class Exec, class Crs>
HostMatrix<Real<ScalarOf<Crs>>> to_host_matrix(const Exec& exec, const Crs& a) {
  HostMatrix<Real<ScalarOf<Crs>>> matrix{a.numCols(), {}};
  if (a.numRows() == 0) return matrix;
  const auto row_map = download(exec, a.graph.row_map.data(), a.numRows() + Index{1});
  const auto count = static_cast<Index>(row_map.back() - row_map.front());
  const auto columns = download(exec, a.graph.entries.data() + row_map.front(), count);
  const auto values = download(exec, a.values.data() + row_map.front(), count);
  matrix.rows.starts.clear();
  for (const auto start : row_map) matrix.rows.starts.push_back(start - row_map.front());
  matrix.rows.items.reserve(count);
  for (Index p = 0; p < count; ++p) {
    const Kokkos::complex<Real<ScalarOf<Crs>>> value = values[p];
    matrix.rows.items.push_back({static_cast<Index>(columns[p]), value.real(), value.imag()});
  }
  return matrix;
}

}  // namespace detail

/// Returns a KokkosSparse::CrsMatrix with sorted rows. A bad file throws std::runtime_error with
/// its name, the line and the cause.
template <class Crs, class Exec>
Crs read_matrix_market(const Exec& exec, const std::string& path) {
  using namespace detail;
  if constexpr (check_file_matrix<Exec, Crs>()) {
    using T = ScalarOf<Crs>;
    const Region region("read_matrix_market");
    const auto matrix = parse_matrix_market<Real<T>>(
        path, read_file(path),
        {count_limit<OrdinalOf<Crs>>, count_limit<OffsetOf<Crs>>, is_complex<T>});
    return from_host_matrix<Crs>(exec, matrix);
  } else {
    return {};
  }
}

/// Writes A's entries as they are stored, so that they read back exactly. If it throws, a file that
/// was there is unchanged.
template <class Exec, class Crs>
void write_matrix_market(const Exec& exec, const Crs& a, const std::string& path) {
  using namespace detail;
  if constexpr (check_file_matrix<Exec, Crs>()) {
    const char* function = "write_matrix_market";
    const Region region(function);
    require_value_for_each_entry(function, a);
    validate(exec, function, pattern_of(a));
    const std::string text =
        format_matrix_market(to_host_matrix(exec, a), is_complex<ScalarOf<Crs>>);
    write_file(path, text);
  }
}

LOCKSTEP_REFUSE_WITHOUT_INSTANCE(write_matrix_market)

}  // namespace lockstep
