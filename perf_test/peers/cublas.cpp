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

// Factored in place, so in a copy that is made outside the timing.
template <class T>
struct Factors {
  DenseProblem<T> p;
  std::shared_ptr<T> values = device_array<T>(p.batch * p.n * p.n);
  std::shared_ptr<T*> each = pointers_to_each(values.get(), p.batch, p.n* p.n);
  std::shared_ptr<int> pivots = device_array<int>(p.batch * p.n);
  std::shared_ptr<int> info = device_array<int>(p.batch);

  explicit Factors(DenseProblem<T> problem) : p(problem) {}
  void reset() const { copy(values.get(), p.a, p.batch * p.n * p.n); }
  void factor() const {
    require_success(BY_TYPE(cublasSgetrfBatched, cublasDgetrfBatched)(
        handle(), p.n, each.get(), p.n, pivots.get(), info.get(), p.batch));
  }
};

}  // namespace

template <class T>
Timed cublas_matinv(DenseProblem<T> p) {
  const auto in = pointers_to_each(p.a, p.batch, p.n * p.n);
  const auto out = pointers_to_each(p.matrices, p.batch, p.n * p.n);
  const auto info = device_array<int>(p.batch);
  return {[=] {
    require_success(BY_TYPE(cublasSmatinvBatched, cublasDmatinvBatched)(
        handle(), p.n, in.get(), p.n, out.get(), p.n, info.get(), p.batch));
  }};
}

template <class T>
Timed cublas_getrf_getri(DenseProblem<T> p) {
  const Factors<T> lu(p);
  const auto out = pointers_to_each(p.matrices, p.batch, p.n * p.n);
  return {[=] {
            lu.factor();
            require_success(BY_TYPE(cublasSgetriBatched, cublasDgetriBatched)(
                handle(), p.n, lu.each.get(), p.n, lu.pivots.get(), out.get(), p.n, lu.info.get(),
                p.batch));
          },
          [=] { lu.reset(); }};
}

// cuBLAS sees each matrix transposed.
template <class T>
Timed cublas_solve(DenseProblem<T> p) {
  const Factors<T> lu(p);
  const auto x = pointers_to_each(p.vectors, p.batch, p.n);
  return {[=] {
            int info = 0;
            lu.factor();
            require_success(BY_TYPE(cublasSgetrsBatched, cublasDgetrsBatched)(
                handle(), CUBLAS_OP_T, p.n, 1, lu.each.get(), p.n, lu.pivots.get(), x.get(), p.n,
                &info, p.batch));
          },
          [=] {
            lu.reset();
            copy(p.vectors, p.right_sides, p.batch * p.n);
          }};
}

template Timed cublas_solve(DenseProblem<float>);
template Timed cublas_solve(DenseProblem<double>);
template Timed cublas_matinv(DenseProblem<float>);
template Timed cublas_matinv(DenseProblem<double>);
template Timed cublas_getrf_getri(DenseProblem<float>);
template Timed cublas_getrf_getri(DenseProblem<double>);

}  // namespace bench
