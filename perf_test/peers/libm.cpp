#include <cmath>
#include <map>

#include "peers/cmath_functions.hpp"
#include "peers/declarations.hpp"

namespace bench {

template <class T>
Timed libm_map(const Mapping<T>& p) {
#define LOOP(name, ...)                                                       \
  {#name, [p] {                                                               \
     for (Index i = 0; i < p.size; ++i) p.result[i] = std::name(__VA_ARGS__); \
   }},
#define UNARY(name) LOOP(name, p.x[i])
#define BINARY(name) LOOP(name, p.x[i], p.y[i])
  std::map<std::string, Call> calls = {BENCH_FOR_EACH_CMATH_FUNCTION(UNARY, BINARY)};
  return {calls[p.function]};
}

template Timed libm_map(const Mapping<float>&);
template Timed libm_map(const Mapping<double>&);

}  // namespace bench
