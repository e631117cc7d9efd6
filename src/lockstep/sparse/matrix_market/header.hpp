// The banner and the line with the sizes.
#pragma once

#include <lockstep/sparse/matrix_market/host_matrix.hpp>
#include <lockstep/sparse/matrix_market/text_lines.hpp>

namespace lockstep::detail {

enum class Field : std::uint8_t { real, integer, complex, pattern };
enum class Symmetry : std::uint8_t { general, symmetric, skew, hermitian };

struct MatrixHeader {
  bool is_array;
  Field field;
  Symmetry symmetry;
  std::int64_t rows;
  std::int64_t columns;
  std::int64_t stored;
};

/// Refuses sizes that the rest of the text or the limits cannot hold.
MatrixHeader read_header(TextLines& lines, MatrixLimits limits);

}  // namespace lockstep::detail
