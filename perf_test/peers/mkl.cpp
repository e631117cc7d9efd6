#include <mkl.h>

#include <algorithm>
#include <map>
#include <memory>

#include "peers/declarations.hpp"

namespace bench {
namespace {

#define BY_TYPE(single, twice) std::get<sizeof(T) / 8>(std::pair(single, twice))

template <class T>
std::shared_ptr<T> aligned(std::size_t bytes) {
  return {static_cast<T*>(mkl_malloc(bytes, 64)), mkl_free};
}

}  // namespace

// The compact routines do not pivot. Packing is part of the time, in blocks that stay in cache.
template <class T>
Timed mkl_invert(DenseProblem<T> p) {
  mkl_set_threading_layer(MKL_THREADING_SEQUENTIAL);
  const MKL_COMPACT_PACK format = mkl_get_format_compact();
  const MKL_INT n = p.n;
  const MKL_INT block = std::max(16, 4096 / (n * n) / 16 * 16);
  const auto packed =
      aligned<T>(BY_TYPE(mkl_sget_size_compact, mkl_dget_size_compact)(n, n, format, block));
  const MKL_INT work_size = n * block * 4;
  const auto work = aligned<T>(work_size * sizeof(T));
  auto in = std::make_shared<std::vector<const T*>>();
  auto out = std::make_shared<std::vector<T*>>();
  for (Index b = 0; b < p.batch; ++b) {
    in->push_back(p.a + b * n * n);
    out->push_back(p.matrices + b * n * n);
  }
  return {[=] {
    for (Index first = 0; first < p.batch; first += block) {
      const auto count = static_cast<MKL_INT>(std::min<Index>(block, p.batch - first));
      MKL_INT info = 0;
      BY_TYPE(mkl_sgepack_compact, mkl_dgepack_compact)
      (MKL_COL_MAJOR, n, n, in->data() + first, n, packed.get(), n, format, count);
      BY_TYPE(mkl_sgetrfnp_compact, mkl_dgetrfnp_compact)
      (MKL_COL_MAJOR, n, n, packed.get(), n, &info, format, count);
      BY_TYPE(mkl_sgetrinp_compact, mkl_dgetrinp_compact)
      (MKL_COL_MAJOR, n, packed.get(), n, work.get(), work_size, &info, format, count);
      BY_TYPE(mkl_sgeunpack_compact, mkl_dgeunpack_compact)
      (MKL_COL_MAJOR, n, n, out->data() + first, n, packed.get(), n, format, count);
    }
  }};
}

template <class T>
Timed mkl_map(const Mapping<T>& p) {
  mkl_set_threading_layer(MKL_THREADING_SEQUENTIAL);
  const auto size = static_cast<MKL_INT>(p.size);
  constexpr MKL_INT64 mode = VML_HA | VML_ERRMODE_IGNORE | VML_FTZDAZ_OFF;
#define UNARY(name, Name) \
  {#name, [=] { BY_TYPE(vms##Name, vmd##Name)(size, p.x, p.result, mode); }},
#define BINARY(name, Name) \
  {#name, [=] { BY_TYPE(vms##Name, vmd##Name)(size, p.x, p.y, p.result, mode); }},
  const std::map<std::string, Call> calls = {UNARY(exp, Exp) UNARY(log, Ln) UNARY(sin, Sin) UNARY(
      cos, Cos) UNARY(sqrt, Sqrt) BINARY(pow, Pow)};
  return {calls.at(p.function)};
}

template Timed mkl_invert(DenseProblem<float>);
template Timed mkl_invert(DenseProblem<double>);
template Timed mkl_map(const Mapping<float>&);
template Timed mkl_map(const Mapping<double>&);

}  // namespace bench
