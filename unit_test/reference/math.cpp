#include "reference/math.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <type_traits>

namespace reference {
namespace wide {

// glibc has binary128 on every 64-bit platform, but declares it only for some compilers.
#ifdef __SIZEOF_FLOAT128__
using Quad = __float128;
#define DECLARE(name, ...) \
  using std::name;         \
  Quad name(__VA_ARGS__) __asm__(#name "f128");
#else
using Quad = long double;
#define DECLARE(name, ...) using std::name;
#endif

// clang-format off
#define FOR_EACH_UNARY(F) \
  F(fabs) F(ceil) F(floor) F(trunc) F(round) F(nearbyint) F(sqrt) F(cbrt) F(exp) F(exp2) F(expm1) \
  F(log) F(log2) F(log10) F(log1p) F(sin) F(cos) F(tan) F(asin) F(acos) F(atan) F(sinh) F(cosh) \
  F(tanh) F(asinh) F(acosh) F(atanh) F(erf) F(erfc)
#define FOR_EACH_BINARY(F) F(copysign) F(fmod) F(remainder) F(hypot) F(pow) F(atan2)
#define DECLARE_UNARY(name) DECLARE(name, Quad)
#define DECLARE_BINARY(name) DECLARE(name, Quad, Quad)
FOR_EACH_UNARY(DECLARE_UNARY)
FOR_EACH_BINARY(DECLARE_BINARY)
DECLARE(fma, Quad, Quad, Quad)
// clang-format on

}  // namespace wide

namespace {

template <class T, class Wide>
double error_of(T result, Wide truth) {
  using Limits = std::numeric_limits<T>;
  constexpr double wrong = std::numeric_limits<double>::infinity();
  const auto rounded = static_cast<T>(truth);
  if (std::isnan(rounded) || std::isnan(result))
    return std::isnan(rounded) == std::isnan(result) ? 0 : wrong;
  if (std::signbit(rounded) != std::signbit(result)) return wrong;
  if (std::isinf(rounded) || truth == 0) return result == rounded ? 0 : wrong;

  // Just below a power of two, the unit is that of the binade below.
  const T size = std::fabs(rounded);
  const T inside = wide::fabs(truth) < size ? size * (1 - Limits::epsilon() / 2) : size;
  const int exponent = std::ilogb(std::max(inside, Limits::min()));
  const Wide error = (result - truth) / std::ldexp(T{1}, exponent) / Limits::epsilon();
  return std::fabs(static_cast<double>(error));
}

// A NaN loses to a number, and -0 is less than +0.
template <class T>
T extreme(T x, T y, bool greater) {
  if (std::isnan(x) || std::isnan(y)) return std::isnan(x) ? y : x;
  const bool x_is_greater = x == y ? std::signbit(y) : x > y;
  return x_is_greater == greater ? x : y;
}

template <class T, class W>
auto find(const std::string& function) {
#define ENTRY(name, truth)                                               \
  {name, [](T result, T x, [[maybe_unused]] T y, [[maybe_unused]] T z) { \
     return error_of<T, W>(result, truth);                               \
   }},
#define UNARY(name) ENTRY(#name, wide::name(W{x}))
#define BINARY(name) ENTRY(#name, wide::name(W{x}, W{y}))
  // clang-format off
  const std::map<std::string, double (*)(T, T, T, T)> errors = {
      FOR_EACH_UNARY(UNARY)
      FOR_EACH_BINARY(BINARY)
      ENTRY("abs", wide::fabs(W{x}))
      ENTRY("rsqrt", 1 / wide::sqrt(W{x}))
      ENTRY("fmin", extreme(x, y, false))
      ENTRY("fmax", extreme(x, y, true))
      ENTRY("fma", wide::fma(W{x}, W{y}, W{z}))};
  // clang-format on
  return errors.at(function);
}

}  // namespace

template <class T>
Oracle<T>::Oracle(const std::string& function, Precision precision)
    : error_(precision == Precision::binary128
                 ? find<T, wide::Quad>(function)
                 : find<T, std::conditional_t<sizeof(T) == 4, double, long double>>(function)) {}

template class Oracle<float>;
template class Oracle<double>;

}  // namespace reference
