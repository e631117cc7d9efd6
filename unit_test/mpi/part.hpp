// A rank's part of a matrix that every rank knows whole.
#pragma once

#include <mpi.h>

#include <cstdint>
#include <functional>
#include <unordered_map>
#include <vector>

#include "reference/sparse.hpp"

namespace test {

inline int rank_in(MPI_Comm comm = MPI_COMM_WORLD) {
  int rank = 0;
  MPI_Comm_rank(comm, &rank);
  return rank;
}

inline int size_of(MPI_Comm comm = MPI_COMM_WORLD) {
  int size = 0;
  MPI_Comm_size(comm, &size);
  return size;
}

struct Part {
  reference::Sparse local;
  /// The global index of each local row and column. Columns are numbered as they first occur.
  std::vector<int> rows;
  std::vector<int> columns;

  Part(const reference::Sparse& a, const std::function<bool(int)>& is_mine) {
    std::unordered_map<int, int> numbers;
    for (int i = 0; i < static_cast<int>(a.rows.size()); ++i) {
      if (!is_mine(i)) continue;
      rows.push_back(i);
      for (auto& entry : local.rows.emplace_back(a.rows[i])) {
        const auto [known, is_new] = numbers.try_emplace(entry.first, local.columns);
        if (is_new) columns.push_back(entry.first);
        local.columns = static_cast<int>(columns.size());
        entry.first = known->second;
      }
    }
  }
};

}  // namespace test
