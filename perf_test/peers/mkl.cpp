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
  // clang-format off
  std::map<std::string, Call> calls = {
      UNARY(sqrt, Sqrt) UNARY(rsqrt, InvSqrt) UNARY(cbrt, Cbrt) UNARY(exp, Exp) UNARY(exp2, Exp2)
      UNARY(expm1, Expm1) UNARY(log, Ln) UNARY(log2, Log2) UNARY(log10, Log10) UNARY(log1p, Log1p)
      UNARY(sin, Sin) UNARY(cos, Cos) UNARY(tan, Tan) UNARY(asin, Asin) UNARY(acos, Acos)
      UNARY(atan, Atan) UNARY(sinh, Sinh) UNARY(cosh, Cosh) UNARY(tanh, Tanh) UNARY(asinh, Asinh)
      UNARY(acosh, Acosh) UNARY(atanh, Atanh) UNARY(erf, Erf) UNARY(erfc, Erfc)
      BINARY(hypot, Hypot) BINARY(pow, Pow) BINARY(atan2, Atan2)};
  // clang-format on
  calls["sincos"] = [=] {
    BY_TYPE(vmsSinCos, vmdSinCos)(size, p.x, p.result, p.result + size, mode);
  };
  return {calls[p.function]};
}

template Timed mkl_invert(DenseProblem<float>);
template Timed mkl_invert(DenseProblem<double>);
template Timed mkl_map(const Mapping<float>&);
template Timed mkl_map(const Mapping<double>&);

}  // namespace bench
