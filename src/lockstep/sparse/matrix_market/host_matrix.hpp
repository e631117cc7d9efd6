// The compiled layer of Matrix Market files, for Real = float or double.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <lockstep/sparse/lists.hpp>

namespace lockstep::detail {

template <class Real>
struct HostMatrix {
  struct Entry {
    std::int64_t column;
    Real re;
    Real im;
  };

  std::int64_t columns = 0;
  ListsOf<Entry> rows;
};

/// What the caller's matrix type can hold.
struct MatrixLimits {
  std::int64_t max_dimension;
  std::int64_t max_entries;
  bool is_complex;
};

std::string read_file(const std::string& path);

/// Sorts the rows and sums duplicates. Throws std::runtime_error with the name, line and cause.
template <class Real>
HostMatrix<Real> parse_matrix_market(const std::string& name, std::string_view text,
                                     MatrixLimits limits);

/// With the fewest digits that read back as the same numbers.
template <class Real>
std::string format_matrix_market(const HostMatrix<Real>& matrix, bool is_complex);

/// If it throws, a file that was there is unchanged.
void write_file(const std::string& path, std::string_view text);

}  // namespace lockstep::detail
