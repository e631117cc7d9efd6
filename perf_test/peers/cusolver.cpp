#include <cusolverDn.h>

#include "peers/cuda_memory.hpp"
#include "peers/declarations.hpp"

namespace bench {

template <class T>
Timed cusolver_eigh(DenseProblem<T> p) {
  static cusolverDnHandle_t handle = nullptr;
  static syevjInfo_t settings = nullptr;
  if (handle == nullptr) {
    require_success(cusolverDnCreate(&handle));
    require_success(cusolverDnCreateSyevjInfo(&settings));
  }
  const auto call = [p](auto f, auto... last) {
    require_success(f(handle, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER, p.n, p.matrices,
                      p.n, p.vectors, last..., settings, p.batch));
  };
  int size = 0;
  call(BY_TYPE(cusolverDnSsyevjBatched_bufferSize, cusolverDnDsyevjBatched_bufferSize), &size);
  return {[=, work = device_array<T>(size), info = device_array<int>(p.batch)] {
            call(BY_TYPE(cusolverDnSsyevjBatched, cusolverDnDsyevjBatched), work.get(), size,
                 info.get());
          },
          [=] { copy(p.matrices, p.a, p.batch * p.n * p.n); }};
}

template Timed cusolver_eigh(DenseProblem<float>);
template Timed cusolver_eigh(DenseProblem<double>);

}  // namespace bench
