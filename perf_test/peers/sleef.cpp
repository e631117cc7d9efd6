#include <sleef.h>

#include <cstring>
#include <map>

#include "peers/declarations.hpp"

// The widest form that this build allows, without SLEEF's dispatcher.
#if defined(__AVX512F__)
#define SLEEF_PAIR(name, ulp) Sleef_##name##f16_##ulp##avx512f, Sleef_##name##d8_##ulp##avx512f
#elif defined(__AVX2__)
#define SLEEF_PAIR(name, ulp) Sleef_##name##f8_##ulp##avx2, Sleef_##name##d4_##ulp##avx2
#else
#define SLEEF_PAIR(name, ulp) Sleef_##name##f4_##ulp, Sleef_##name##d2_##ulp
#endif

namespace bench {
namespace {

template <class Vector, class T>
Vector load(const T* from) {
  Vector v;
  std::memcpy(&v, from, sizeof v);
  return v;
}

template <class T, class Result, class Vector, class... Second>
Call loop(const Mapping<T>& p, Result (*function)(Vector, Second...)) {
  return [function, size = p.size, x = p.x, y = p.y, result = p.result] {
    for (Index i = 0; i < size; i += sizeof(Vector) / sizeof(T)) {
      const Result v = function(load<Vector>(x + i), load<Second>(y + i)...);
      // sincos gives two vectors.
      for (unsigned k = 0; k < sizeof v / sizeof(Vector); ++k) {
        std::memcpy(result + k * size + i, reinterpret_cast<const Vector*>(&v) + k, sizeof(Vector));
      }
    }
    static_cast<void>(y);
  };
}

template <class T, class Single, class Double>
Call choose(const Mapping<T>& p, Single single, Double twice) {
  return loop(p, std::get<sizeof(T) / 8>(std::pair(single, twice)));
}

}  // namespace

template <class T>
Timed sleef_map(const Mapping<T>& p) {
#define ENTRY(name, ulp) {#name, choose(p, SLEEF_PAIR(name, ulp))},
  // clang-format off
  std::map<std::string, Call> calls = {
      ENTRY(sqrt, ) ENTRY(cbrt, u10) ENTRY(hypot, u05) ENTRY(exp, u10) ENTRY(exp2, u10)
      ENTRY(expm1, u10) ENTRY(log, u10) ENTRY(log2, u10) ENTRY(log10, u10) ENTRY(log1p, u10)
      ENTRY(pow, u10) ENTRY(sin, u10) ENTRY(cos, u10) ENTRY(sincos, u10) ENTRY(tan, u10)
      ENTRY(asin, u10) ENTRY(acos, u10) ENTRY(atan, u10) ENTRY(atan2, u10) ENTRY(sinh, u10)
      ENTRY(cosh, u10) ENTRY(tanh, u10) ENTRY(asinh, u10) ENTRY(acosh, u10) ENTRY(atanh, u10)
      ENTRY(erf, u10) ENTRY(erfc, u15)};
  // clang-format on
  return {calls[p.function]};
}

template Timed sleef_map(const Mapping<float>&);
template Timed sleef_map(const Mapping<double>&);

}  // namespace bench
