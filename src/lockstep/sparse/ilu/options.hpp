#pragma once

#include <cstdint>

namespace lockstep {

enum class IluOrdering : std::uint8_t {
  natural,
  /// By the colors of `lockstep::color`, which leaves far fewer levels, and weaker factors.
  multicolor,
};

struct IluOptions {
  /// Each diagonal entry d is first replaced by d + relative_shift d + shift.
  double shift = 0;
  double relative_shift = 0;
  /// The share, from 0 to 1, of a row's dropped fill that moves to its pivot. With 1, modified ILU,
  /// L U has the row sums of A.
  double relaxation = 0;
  /// A pivot that is smaller than this is replaced by it, with the pivot's sign.
  double min_pivot = 0;
  IluOrdering ordering = IluOrdering::natural;
  /// If positive, `apply` approximates each triangular solve by this many Jacobi sweeps.
  int jacobi_sweeps = 0;
};

}  // namespace lockstep
