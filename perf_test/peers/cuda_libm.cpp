// CUDA's own functions, at 16 bytes a thread.
#include <cmath>
#include <map>

#include "peers/cmath_functions.hpp"
#include "peers/declarations.hpp"

namespace bench {
namespace {

template <class T>
struct alignas(16) Quad {
  T values[16 / sizeof(T)];
};

template <class F, class T>
__global__ void map_quads(const Quad<T>* x, const Quad<T>* y, Quad<T>* result, Index count) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= count) return;
  Quad<T> a = x[i];
  const Quad<T> b = y[i];
  for (unsigned k = 0; k < 16 / sizeof(T); ++k) a.values[k] = F::of(a.values[k], b.values[k]);
  result[i] = a;
}

template <class F, class T>
Call launch(const Mapping<T>& p) {
  return [p] {
    const Index count = p.size * sizeof(T) / 16;
    map_quads<F><<<(count + 255) / 256, 256>>>(reinterpret_cast<const Quad<T>*>(p.x),
                                               reinterpret_cast<const Quad<T>*>(p.y),
                                               reinterpret_cast<Quad<T>*>(p.result), count);
  };
}

#define FUNCTION(name, ...)                             \
  struct name##_function {                              \
    template <class T>                                  \
    static __device__ T of(T x, [[maybe_unused]] T y) { \
      return std::name(__VA_ARGS__);                    \
    }                                                   \
  };
#define UNARY(name) FUNCTION(name, x)
#define BINARY(name) FUNCTION(name, x, y)
BENCH_FOR_EACH_CMATH_FUNCTION(UNARY, BINARY)

}  // namespace

template <class T>
Timed cuda_libm_map(const Mapping<T>& p) {
#define ENTRY(name) {#name, launch<name##_function>(p)},
  std::map<std::string, Call> calls = {BENCH_FOR_EACH_CMATH_FUNCTION(ENTRY, ENTRY)};
  return {calls[p.function]};
}

template Timed cuda_libm_map(const Mapping<float>&);
template Timed cuda_libm_map(const Mapping<double>&);

}  // namespace bench
