// The compiled layer of distributed coloring. It works in host memory.
#pragma once

#include <cstdint>
#include <vector>

#include <lockstep/mpi/agree.hpp>
#include <lockstep/mpi/traffic.hpp>
#include <lockstep/sparse/coloring/options.hpp>
#include <lockstep/sparse/lists.hpp>

namespace lockstep::mpi::detail {

using lockstep::detail::Lists;

/// A rank's valid rows. Entries are local column numbers.
struct LocalRows {
  Lists rows;
  std::vector<std::int64_t> row_ids;
  std::vector<std::int64_t> column_ids;
};

struct LocalColors {
  std::vector<int> of_rows;
  std::vector<int> of_columns;
  int count = 0;
  Traffic traffic;
};

/// Collective. The kind is distance1 or columns.
LocalColors color_on_host(MPI_Comm comm, const char* function, LocalRows local, ColoringKind kind,
                          ColorOptions options);

}  // namespace lockstep::mpi::detail
