// Counts what operator new hands out, in a program that links this.
#pragma once

#include <cstdint>

namespace bench {

/// Starts a new peak, and returns the bytes in use.
std::int64_t reset_peak_bytes();
std::int64_t peak_bytes();

}  // namespace bench
