#pragma once

#include <cstdint>

namespace lockstep {

enum class Triangle : std::uint8_t { lower, upper };

/// Which matrix a solve is with: A, its transpose, or its conjugate transpose.
enum class Transpose : std::uint8_t { no, yes, conjugate };

struct TriangularOptions {
  /// Takes the diagonal to be 1, whatever is stored there.
  bool unit_diagonal = false;
  /// Skips entries in the other triangle, which are otherwise an error.
  bool ignore_other_triangle = false;
  /// If positive, a solve is approximated by this many Jacobi sweeps.
  int jacobi_sweeps = 0;
};

}  // namespace lockstep
