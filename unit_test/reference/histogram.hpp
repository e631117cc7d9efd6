// Even bins by their definition, in long integers.
#pragma once

#include <cstdint>
#include <vector>

namespace reference {

/// floor(n (x - lower) / (upper - lower)) for x in [lower, upper); else -1 below, n above and
/// n + 1 for NaN. A long double holds every sample and bound exactly.
int bin_of(long double x, int n, long double lower, long double upper);

/// The sum of finite weights, to the precision of long double however much cancels.
long double exact_total(const std::vector<double>& weights);

}  // namespace reference
