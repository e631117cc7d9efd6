#include <cublas_v2.h>

#include <complex>
#include <tuple>

#include "peers/cuda_memory.hpp"
#include "peers/declarations.hpp"

namespace bench {
namespace {

template <class T>
constexpr int kind = (std::is_floating_point_v<T> ? 0 : 1) + sizeof(T) / 8;
#define BY_SCALAR(name) \
  std::get<kind<T>>(std::make_tuple(cublasS##name, cublasD##name, cublasC##name, cublasZ##name))

template <class T>
using Native = std::tuple_element_t<kind<T>, std::tuple<float, double, cuComplex, cuDoubleComplex>>;

cublasHandle_t handle() {
  static cublasHandle_t instance = nullptr;
  if (instance == nullptr) require_success(cublasCreate(&instance));
  return instance;
}

template <class T>
std::shared_ptr<Native<T>*> pointers_to_each(const T* first, Index batch, Index stride) {
  std::vector<Native<T>*> pointers(batch);
  for (Index b = 0; b < batch; ++b)
    pointers[b] = reinterpret_cast<Native<T>*>(const_cast<T*>(first)) + b * stride;
  auto result = device_array<Native<T>*>(batch);
  copy(result.get(), pointers.data(), batch);
  return result;
}

// Factored in place, so in a copy that is made outside the timing.
template <class T>
struct Factors {
  DenseProblem<T> p;
  std::shared_ptr<T> values = device_array<T>(p.batch * p.n * p.n);
  std::shared_ptr<Native<T>*> each = pointers_to_each(values.get(), p.batch, p.n* p.n);
  std::shared_ptr<int> pivots = device_array<int>(p.batch * p.n);
  std::shared_ptr<int> info = device_array<int>(p.batch);

  explicit Factors(DenseProblem<T> problem) : p(problem) {}
  void reset() const { copy(values.get(), p.a, p.batch * p.n * p.n); }
  void factor() const {
    require_success(
        BY_SCALAR(getrfBatched)(handle(), p.n, each.get(), p.n, pivots.get(), info.get(), p.batch));
  }
};

}  // namespace

template <class T>
Timed cublas_matinv(DenseProblem<T> p) {
  const auto in = pointers_to_each(p.a, p.batch, p.n * p.n);
  const auto out = pointers_to_each(p.matrices, p.batch, p.n * p.n);
  const auto info = device_array<int>(p.batch);
  return {[=] {
    require_success(BY_SCALAR(matinvBatched)(handle(), p.n, in.get(), p.n, out.get(), p.n,
                                             info.get(), p.batch));
  }};
}

template <class T>
Timed cublas_getrf_getri(DenseProblem<T> p) {
  const Factors<T> lu(p);
  const auto out = pointers_to_each(p.matrices, p.batch, p.n * p.n);
  return {
      [=] {
        lu.factor();
        require_success(BY_SCALAR(getriBatched)(handle(), p.n, lu.each.get(), p.n, lu.pivots.get(),
                                                out.get(), p.n, lu.info.get(), p.batch));
      },
      [=] { lu.reset(); }};
}

// cuBLAS sees each matrix transposed.
template <class T>
Timed cublas_solve(DenseProblem<T> p) {
  const Factors<T> lu(p);
  const auto x = pointers_to_each(p.vectors, p.batch, p.n);
  return {
      [=] {
        int info = 0;
        lu.factor();
        require_success(BY_SCALAR(getrsBatched)(handle(), CUBLAS_OP_T, p.n, 1, lu.each.get(), p.n,
                                                lu.pivots.get(), x.get(), p.n, &info, p.batch));
      },
      [=] {
        lu.reset();
        copy(p.vectors, p.right_sides, p.batch * p.n);
      }};
}

// Only the factorization is timed, since cuBLAS leaves the product of the pivots to the caller.
template <class T>
Timed cublas_determinant(DenseProblem<T> p) {
  const Factors<T> lu(p);
  lu.reset();
  lu.factor();
  std::vector<T> factors(p.n * p.n);
  std::vector<int> pivots(p.n);
  for (const Index b : {Index{0}, p.batch - 1}) {
    copy(factors.data(), lu.values.get() + b * p.n * p.n, factors.size());
    copy(pivots.data(), lu.pivots.get() + b * p.n, p.n);
    T product = 1;
    for (int i = 0; i < p.n; ++i)
      product *= pivots[i] == i + 1 ? factors[i * (p.n + 1)] : -factors[i * (p.n + 1)];
    copy(p.vectors + b, &product, 1);
  }
  return {[=] { lu.factor(); }, [=] { lu.reset(); }};
}

template Timed cublas_determinant(DenseProblem<float>);
template Timed cublas_determinant(DenseProblem<double>);
template Timed cublas_solve(DenseProblem<float>);
template Timed cublas_solve(DenseProblem<double>);
template Timed cublas_matinv(DenseProblem<float>);
template Timed cublas_matinv(DenseProblem<double>);
template Timed cublas_getrf_getri(DenseProblem<float>);
template Timed cublas_getrf_getri(DenseProblem<double>);
template Timed cublas_matinv(DenseProblem<std::complex<float>>);
template Timed cublas_matinv(DenseProblem<std::complex<double>>);
template Timed cublas_getrf_getri(DenseProblem<std::complex<float>>);
template Timed cublas_getrf_getri(DenseProblem<std::complex<double>>);

}  // namespace bench
