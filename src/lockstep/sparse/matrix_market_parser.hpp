// Reads a Matrix Market file into compressed rows on the host.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lockstep::detail {

/// What the caller's matrix type can hold.
struct MatrixLimits {
  std::int64_t max_dimension;
  std::int64_t max_entries;
  bool is_complex;
};

/// Rows are sorted, and duplicates summed.
template <class Real>
struct ParsedMatrix {
  struct Entry {
    std::int64_t column;
    Real re;
    Real im;
  };

  std::int64_t rows = 0;
  std::int64_t columns = 0;
  std::vector<std::int64_t> row_map;
  std::vector<Entry> entries;
};

/// For float and double. Throws std::runtime_error with the file's name, the line and the cause.
template <class Real>
ParsedMatrix<Real> parse_matrix_market(const std::string& path, MatrixLimits limits);

}  // namespace lockstep::detail
