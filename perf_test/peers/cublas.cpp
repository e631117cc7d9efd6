#include <cublas_v2.h>

#include "peers/cuda_memory.hpp"
#include "peers/declarations.hpp"

namespace bench {
namespace {

cublasHandle_t handle() {
  static cublasHandle_t instance = nullptr;
  if (instance == nullptr) require_success(cublasCreate(&instance));
  return instance;
}

template <class T>
std::shared_ptr<T*> pointers_to_each(T* first, Index batch, Index stride) {
  std::vector<T*> pointers(batch);
  for (Index b = 0; b < batch; ++b) pointers[b] = first + b * stride;
  auto result = device_array<T*>(batch);
  copy(result.get(), pointers.data(), batch);
  return result;
}

}  // namespace

template <class T>
Timed cublas_matinv(Inversion<T> p) {
  const auto in = pointers_to_each(p.a, p.batch, p.n * p.n);
  const auto out = pointers_to_each(p.inverse, p.batch, p.n * p.n);
  const auto info = device_array<int>(p.batch);
  return {[=] {
    require_success(BY_TYPE(cublasSmatinvBatched, cublasDmatinvBatched)(
        handle(), p.n, in.get(), p.n, out.get(), p.n, info.get(), p.batch));
  }};
}

template <class T>
Timed cublas_getrf_getri(Inversion<T> p) {
  const Index size = p.batch * p.n * p.n;
  const auto factors = device_array<T>(size);
  const auto in = pointers_to_each(factors.get(), p.batch, p.n * p.n);
  const auto out = pointers_to_each(p.inverse, p.batch, p.n * p.n);
  const auto pivots = device_array<int>(p.batch * p.n);
  const auto info = device_array<int>(p.batch);
  return {[=] {
            require_success(BY_TYPE(cublasSgetrfBatched, cublasDgetrfBatched)(
                handle(), p.n, in.get(), p.n, pivots.get(), info.get(), p.batch));
            require_success(BY_TYPE(cublasSgetriBatched, cublasDgetriBatched)(
                handle(), p.n, in.get(), p.n, pivots.get(), out.get(), p.n, info.get(), p.batch));
          },
          [=] { copy(factors.get(), p.a, size); }};
}

template Timed cublas_matinv(Inversion<float>);
template Timed cublas_matinv(Inversion<double>);
template Timed cublas_getrf_getri(Inversion<float>);
template Timed cublas_getrf_getri(Inversion<double>);

}  // namespace bench
