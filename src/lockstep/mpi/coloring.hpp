// Coloring and Jacobian recovery across ranks. Every call is collective, and blocks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include <lockstep/mpi/host_coloring.hpp>
#include <lockstep/sparse/jacobian.hpp>

namespace lockstep::mpi {

/// A rank's rows, as a KokkosSparse::CrsMatrix or a Graph, and the global id of each local row and
/// column, as Views of integers on the host or beside the matrix.
template <class Local, class RowIds, class ColumnIds>
struct Distributed {
  MPI_Comm comm;
  Local local;
  RowIds row_ids;
  ColumnIds column_ids;
};

template <class Local, class RowIds, class ColumnIds>
Distributed(MPI_Comm, Local, RowIds, ColumnIds) -> Distributed<Local, RowIds, ColumnIds>;

/// A rank's share of a global coloring. Both parts have the global count.
template <class Device>
struct Coloring {
  MPI_Comm comm = MPI_COMM_NULL;
  /// The colors of the ids of the rank's rows, and those of its columns.
  lockstep::Coloring<Device> owned;
  lockstep::Coloring<Device> columns;
  Traffic traffic;

  int count() const { return owned.count(); }
};

namespace detail {

/// Waits for the instance.
template <class To, class Exec, class From>
std::vector<To> copy_to_host(const Exec& exec, const From* from, std::int64_t count,
                             bool is_on_host) {
  exec.fence();
  if (is_on_host) return {from, from + count};
  auto copy = lockstep::detail::download(exec, from, count);
  if constexpr (std::is_same_v<To, From>) {
    return copy;
  } else {
    return {copy.begin(), copy.end()};
  }
}

template <class Exec, class Ids>
std::vector<std::int64_t> ids_on_host(const Exec& exec, const char* function, const char* name,
                                      const Ids& ids, std::int64_t count) {
  using namespace lockstep::detail;
  static_assert(
      std::is_integral_v<Value<Ids>> &&
          (is_input<Exec, Ids, 1>() || is_input<Kokkos::DefaultHostExecutionSpace, Ids, 1>()),
      "lockstep::mpi: row_ids and column_ids must be rank-1 Views of integers that the host or "
      "the execution space can access");
  require_extents(function, name, ids, {count}, "to match the local matrix");
  if (!ids.span_is_contiguous()) reject(function, std::string(name) + " must be contiguous");
  return copy_to_host<std::int64_t>(exec, ids.data(), count,
                                    is_host<Exec> || !is_input<Exec, Ids, 1>());
}

template <class Device, class Exec>
lockstep::Coloring<Device> coloring_from(const Exec& exec, const std::vector<int>& colors,
                                         int count, ColoringKind kind) {
  using namespace lockstep::detail;
  const auto view = allocate_view<typename lockstep::Coloring<Device>::Colors>(
      exec, "lockstep::mpi::colors", colors.size());
  upload(exec, colors, view.data());
  return {view, count, kind};
}

template <class Exec, class Local, class RowIds, class ColumnIds>
auto color_by(const char* function, ColoringKind kind, const Exec& exec,
              const Distributed<Local, RowIds, ColumnIds>& a, ColorOptions options) {
  using namespace lockstep::detail;
  const Region region(function);
  LocalRows local;
  together(a.comm, [&] {
    require_not_negative(function, "recolor_passes", options.recolor_passes);
    if (options.order != VertexOrder::scattered_blocks && options.order != VertexOrder::natural)
      reject(function, "the order must be scattered_blocks or natural");
    const auto pattern = pattern_to_color(exec, function, a.local, ColoringKind::columns);
    require_countable_by_int(function, pattern.rows, "rows");
    local.row_ids = ids_on_host(exec, function, "row_ids", a.row_ids, pattern.rows);
    local.column_ids = ids_on_host(exec, function, "column_ids", a.column_ids, pattern.columns);
    if (pattern.rows == 0) return;
    auto& starts = local.rows.starts =
        copy_to_host<std::size_t>(exec, pattern.row_map, pattern.rows + 1, is_host<Exec>);
    const std::size_t first = starts.front();
    for (std::size_t& start : starts) start -= first;
    local.rows.items =
        copy_to_host<int>(exec, pattern.entries + first, starts.back(), is_host<Exec>);
  });
  const LocalColors colors = color_on_host(a.comm, function, std::move(local), kind, options);

  using Device = Kokkos::Device<Exec, typename Structure<Exec, Local>::memory_space>;
  Coloring<Device> result{a.comm, {}, {}, colors.traffic};
  together(a.comm, [&] {
    result.owned = coloring_from<Device>(exec, colors.of_rows, colors.count, kind);
    result.columns = coloring_from<Device>(exec, colors.of_columns, colors.count, kind);
  });
  return result;
}

}  // namespace detail

/// The colors that `lockstep::color` gives the matrix whose row and column i have the id i.
template <class Exec, class... Parts>
auto color(const Exec& exec, const Distributed<Parts...>& a, ColorOptions options = {}) {
  return detail::color_by("mpi::color", ColoringKind::distance1, exec, a, options);
}

/// The same for `lockstep::color_columns`.
template <class Exec, class... Parts>
auto color_columns(const Exec& exec, const Distributed<Parts...>& a, ColorOptions options = {}) {
  return detail::color_by("mpi::color_columns", ColoringKind::columns, exec, a, options);
}

/// The rows of the global seed matrix for the ids of the rank's rows.
template <class Exec, class Device, class Seed>
void seed_matrix(const Exec& exec, const Coloring<Device>& coloring, const Seed& v,
                 ColorRange range = {}) {
  detail::together(coloring.comm, [&] {
    lockstep::seed_matrix(exec, coloring.owned, v, range);
    // The caller is about to hand V to MPI.
    exec.fence();
  });
}

/// Sets the values of the rank's rows of J, from its rows of W = J V.
template <class Exec, class Device, class Product, class... Parts>
void reconstruct(const Exec& exec, const Coloring<Device>& coloring, const Product& w,
                 const Distributed<Parts...>& j, ColorRange range = {}) {
  detail::together(j.comm,
                   [&] { lockstep::reconstruct(exec, coloring.columns, w, j.local, range); });
}

}  // namespace lockstep::mpi
