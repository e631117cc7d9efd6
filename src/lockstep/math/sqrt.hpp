// The hardware's square root, which is correctly rounded everywhere.
#pragma once

#include <lockstep/core/pack_math.hpp>

namespace lockstep::detail {

struct Sqrt {
  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    return sqrt(x);
  }
};

}  // namespace lockstep::detail
