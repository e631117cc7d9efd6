// Errors against binary128 arithmetic.
#pragma once

#include <string>

namespace reference {

/// How far `result` is from function(x, y), in units of the true value's last place. Where C
/// prescribes the result (a NaN, an infinity or a signed zero), it is 0 or infinite.
template <class T>
double error_in_ulps(const std::string& function, T result, T x, T y = 0);

}  // namespace reference
