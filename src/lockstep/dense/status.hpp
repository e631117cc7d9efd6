#pragma once

#include <cstdint>

namespace lockstep {

/// What became of one matrix. Unless it is `ok`, the matrix's output is all NaN.
enum class Status : std::uint8_t {
  ok,
  /// Singular to working precision, even after its rows and columns are scaled.
  singular,
  /// The input holds a NaN or an infinity, or the result overflows.
  not_finite,
  /// From invert_spd only.
  not_positive_definite,
};

}  // namespace lockstep
