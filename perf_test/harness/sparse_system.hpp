// A benchmark matrix and its vectors on an execution space.
#pragma once

#include <optional>
#include <utility>

#include <lockstep/sparse.hpp>

#include "harness/sparse_inputs.hpp"

namespace bench {

template <class Exec, class T, class Ordinal, class Offset>
struct System {
  using Crs = KokkosSparse::CrsMatrix<T, Ordinal, Kokkos::Device<Exec, typename Exec::memory_space>,
                                      void, Offset>;
  Crs a;
  Array<T, Exec> b;
  Array<T, Exec> x;

  explicit System(SparseInput& input) {
    std::vector<Offset> row_map{0};
    std::vector<Ordinal> entries;
    std::vector<T> values;
    for (const auto& row : input.matrix().rows) {
      for (const auto& [column, value] : row) {
        entries.push_back(column);
        values.push_back(static_cast<T>(value));
      }
      row_map.push_back(static_cast<Offset>(entries.size()));
    }
    const Ordinal size = input.matrix().columns;
    a = Crs("A", size, size, row_map.back(), upload<Exec>(values), upload<Exec>(row_map),
            upload<Exec>(entries));
    const std::vector<double> right_side = input.right_side();
    b = upload<Exec>(std::vector<T>(right_side.begin(), right_side.end()));
    x = upload<Exec>(std::vector<T>(size));
  }

  /// Contenders on one matrix share its copy, which takes longer to make than they take to run.
  static System of(const Input& input) {
    static std::pair<Input, std::optional<System>> last;
    if (last.first == nullptr) Kokkos::push_finalize_hook([] { last.second.reset(); });
    if (last.first != input) last = {input, System(*input)};
    return *last.second;
  }

  SparseSystem<T, Ordinal, Offset> pointers() const {
    return {a.numRows(),
            static_cast<Index>(a.nnz()),
            a.graph.row_map.data(),
            a.graph.entries.data(),
            a.values.data(),
            b.data(),
            x.data()};
  }
};

/// Calls add<Exec, T, Ordinal, Offset>(names of the types, input) for every combination.
#define LOCKSTEP_BENCH_ADD(add, Exec, T, Ordinal, Offset) \
  add<Exec, T, Ordinal, Offset>(#T "," #Ordinal "," #Offset, input);
#define LOCKSTEP_BENCH_ADD_FOR_TYPE(...) \
  LOCKSTEP_FOR_EACH_INDEX_PAIR(LOCKSTEP_BENCH_ADD, __VA_ARGS__)
#define LOCKSTEP_BENCH_ADD_FOR_SPACE(...) \
  LOCKSTEP_FOR_EACH_REAL(LOCKSTEP_BENCH_ADD_FOR_TYPE, __VA_ARGS__)
#define LOCKSTEP_BENCH_ADD_FOR_EACH_MATRIX_TYPE(add) \
  LOCKSTEP_FOR_EACH_EXECUTION_SPACE(LOCKSTEP_BENCH_ADD_FOR_SPACE, add)

}  // namespace bench
