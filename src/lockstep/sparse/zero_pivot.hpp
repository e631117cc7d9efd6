#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace lockstep {

/// An incomplete factorization met a pivot that is zero, infinite or NaN.
class ZeroPivot : public std::runtime_error {
 public:
  explicit ZeroPivot(std::int64_t row)
      : std::runtime_error("lockstep::Ilu: zero or non-finite pivot in row " + std::to_string(row) +
                           "; permute large entries onto the diagonal, or add a shift to it"),
        row_(row) {}

  /// The lowest such row, counted from 0.
  std::int64_t row() const { return row_; }

 private:
  std::int64_t row_;
};

}  // namespace lockstep
