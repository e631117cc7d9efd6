#pragma once

#include <cstdint>

namespace lockstep::mpi {

/// What one rank did in a coloring, apart from a fixed number of collectives.
struct Traffic {
  /// Of coloring what is ready and then exchanging colors.
  std::int64_t rounds = 0;
  /// Sent to other ranks, the set-up included.
  std::int64_t messages = 0;
  std::int64_t bytes = 0;
};

}  // namespace lockstep::mpi
