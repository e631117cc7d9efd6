#include "reference/math.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace reference {

// glibc has these on every 64-bit platform, but declares them only for some compilers.
#ifdef __SIZEOF_FLOAT128__
using Quad = __float128;
#define QUAD_SYMBOL(name) #name "f128"
#else
using Quad = long double;
#define QUAD_SYMBOL(name) #name "l"
#endif
#define FOR_EACH_UNARY(F) F(exp) F(log) F(sin) F(cos) F(sqrt)
#define FOR_EACH_BINARY(F) F(pow)
#define DECLARE_UNARY(name) Quad quad_##name(Quad) __asm__(QUAD_SYMBOL(name));
#define DECLARE_BINARY(name) Quad quad_##name(Quad, Quad) __asm__(QUAD_SYMBOL(name));
FOR_EACH_UNARY(DECLARE_UNARY)
FOR_EACH_BINARY(DECLARE_BINARY)

namespace {

Quad evaluate(const std::string& function, Quad x, Quad y) {
#define UNARY_ENTRY(name) {#name, [](Quad a, Quad) { return quad_##name(a); }},
#define BINARY_ENTRY(name) {#name, quad_##name},
  static const std::map<std::string, Quad (*)(Quad, Quad)> functions = {
      FOR_EACH_UNARY(UNARY_ENTRY) FOR_EACH_BINARY(BINARY_ENTRY)};
  return functions.at(function)(x, y);
}

}  // namespace

template <class T>
double error_in_ulps(const std::string& function, T result, T x, T y) {
  using Limits = std::numeric_limits<T>;
  constexpr double wrong = std::numeric_limits<double>::infinity();
  const Quad truth = evaluate(function, x, y);
  const auto rounded = static_cast<T>(truth);
  if (std::isnan(rounded) || std::isnan(result))
    return std::isnan(rounded) == std::isnan(result) ? 0 : wrong;
  if (std::signbit(rounded) != std::signbit(result)) return wrong;
  if (std::isinf(rounded) || truth == 0) return result == rounded ? 0 : wrong;

  const auto size = std::fabs(static_cast<long double>(truth));
  int exponent = std::ilogb(std::max<long double>(size, Limits::min()));
  const auto power = static_cast<Quad>(std::ldexp(1.0L, exponent));
  if (exponent >= Limits::min_exponent && (truth < 0 ? -truth : truth) < power) --exponent;
  const auto unit = static_cast<Quad>(std::ldexp(1.0L, exponent - Limits::digits + 1));
  return std::fabs(static_cast<double>((result - truth) / unit));
}

template double error_in_ulps(const std::string&, float, float, float);
template double error_in_ulps(const std::string&, double, double, double);

}  // namespace reference
