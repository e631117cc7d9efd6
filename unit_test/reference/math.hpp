// Errors against the C library's functions in a wider type.
#pragma once

#include <string>

namespace reference {

enum class Precision {
  binary128,
  /// Double for float, and long double for double: good to 0.005 ULP, and many times faster.
  next_wider
};

template <class T>
class Oracle {
 public:
  explicit Oracle(const std::string& function, Precision precision = Precision::binary128);

  /// How far `result` is from the true value, in units of that value's last place. Where C
  /// prescribes the result (a NaN, an infinity or a signed zero), it is 0 or infinite.
  double error_in_ulps(T result, T x, T y = 0, T z = 0) const { return error_(result, x, y, z); }

 private:
  double (*error_)(T, T, T, T);
};

}  // namespace reference
