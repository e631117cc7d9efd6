#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace lockstep {

/// A pivot of a factorization, or a diagonal entry of a triangle, is zero, infinite or NaN.
class ZeroPivot : public std::runtime_error {
 public:
  ZeroPivot(const std::string& function, std::int64_t row, const std::string& remedy)
      : std::runtime_error("lockstep::" + function + ": zero or non-finite pivot in row " +
                           std::to_string(row) + "; " + remedy),
        row_(row) {}

  /// The first such row in the order of elimination, counted from 0.
  std::int64_t row() const { return row_; }

 private:
  std::int64_t row_;
};

}  // namespace lockstep
