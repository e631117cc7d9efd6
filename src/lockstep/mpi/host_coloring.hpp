// The compiled layer of distributed coloring. It works in host memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <lockstep/mpi/agree.hpp>
#include <lockstep/mpi/traffic.hpp>
#include <lockstep/sparse/coloring/options.hpp>

namespace lockstep::mpi::detail {

/// List i is items[starts[i]] to items[starts[i + 1] - 1].
struct Lists {
  std::vector<std::size_t> starts{0};
  std::vector<int> items;

  int count() const { return static_cast<int>(starts.size()) - 1; }

  template <class Visit>
  void for_each(int i, const Visit& visit) const {
    for (std::size_t p = starts[i], end = starts[i + 1]; p < end; ++p) visit(items[p]);
  }
};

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
