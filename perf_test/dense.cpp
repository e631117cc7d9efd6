#include <limits>

#include <lockstep/dense.hpp>

#include "harness/data.hpp"
#include "harness/harness.hpp"
#include "peers/peers.hpp"
#include "reference/dense.hpp"

namespace bench {

constexpr int distinct_matrices = 1009;

template <class T>
struct Interleave {
  const T* distinct;
  T* to;
  Index batch;
  int n;

  KOKKOS_FUNCTION void operator()(Index i) const {
    const Index entry = i / batch;
    to[i] = distinct[(i % batch % distinct_matrices * n + entry % n) * n + entry / n];
  }
};

namespace {

/// Random, with enough on the diagonal for the peers that do not pivot.
template <class T>
std::vector<T> matrices(int n) {
  std::vector<T> values = uniform<T>(distinct_matrices * n * n, -1, 1);
  for (int row = 0; row < distinct_matrices * n; ++row)
    values[row * n + row % n] += static_cast<T>(2 + n / 2.0);
  return values;
}

template <class Exec, class T>
struct Batch {
  int n;
  Index size;
  bool interleaved;
  Array<T, Exec> values;

  Batch(const std::vector<T>& distinct, int order, Index batch, bool batch_fastest)
      : n(order),
        size(batch),
        interleaved(batch_fastest),
        values(tile<Exec>(distinct, batch * n * n)) {
    if (!interleaved) return;
    const auto source = upload<Exec>(distinct);
    lockstep::detail::for_each_index(Exec(), "bench::interleave", batch * n * n,
                                     Interleave<T>{source.data(), values.data(), batch, n});
    Kokkos::fence();
  }

  template <class Layout>
  auto view() const {
    return Kokkos::View<T***, Layout, Exec>(values.data(), size, n, n);
  }

  reference::Dense operator[](Index b) const {
    std::vector<T> entries =
        download<Exec>(values.data() + (interleaved ? 0 : b * n * n), interleaved ? 0 : n * n);
    for (int e = 0; interleaved && e < n * n; ++e) {
      entries.push_back(download<Exec>(values.data() + b + size * (e / n + e % n * n), 1)[0]);
    }
    return {n, n, {entries.begin(), entries.end()}};
  }
};

template <class Exec, class T, class Layout>
Timed lockstep_invert(const Batch<Exec, T>& a, const Batch<Exec, T>& inverse) {
  const Array<lockstep::Status, Exec> status("status", a.size);
  return {[=, exec = Exec(), in = a.template view<Layout>(),
           out = inverse.template view<Layout>()] { lockstep::invert(exec, in, out, status); }};
}

template <class Exec, class T>
void add_inversions(const char* type, int n, Index batch, const std::string& batch_name) {
  using B = Batch<Exec, T>;
  const Problem problem{
      problem_name<Exec>("invert", type, "n=" + std::to_string(n) + "/" + batch_name),
      static_cast<double>(batch), 2.0 * batch * n * n * sizeof(T), on_gpu<Exec>};
  const auto contend = [&](const char* name, bool interleaved,
                           std::function<Timed(const B&, const B&)> make) {
    add(problem, name, [=] {
      const B a(matrices<T>(n), n, batch, interleaved);
      const B inverse(std::vector<T>(distinct_matrices * n * n), n, batch, interleaved);
      return Prepared{make(a, inverse), [=] {
                        for (const Index b : {Index{0}, batch - 1}) {
                          require(norm(a[b] * inverse[b] - reference::identity(n)) <
                                      20 * n * std::numeric_limits<T>::epsilon(),
                                  "wrong inverse");
                        }
                        return "";
                      }};
    });
  };
  const auto peer = [&](const char* name, bool interleaved, Timed (*make)(Inversion<T>)) {
    contend(name, interleaved, [=](const B& a, const B& inverse) {
      return make({n, batch, interleaved, a.values.data(), inverse.values.data()});
    });
  };
  contend("lockstep-right", false, lockstep_invert<Exec, T, Kokkos::LayoutRight>);
  contend("lockstep-left", true, lockstep_invert<Exec, T, Kokkos::LayoutLeft>);
  if constexpr (has_eigen<Exec>) peer("Eigen", false, eigen_invert<T>);
  if constexpr (has_mkl<Exec>) peer("MKL", false, mkl_invert<T>);
  if constexpr (has_cublas<Exec>) {
    if (n <= 32) peer("cuBLAS-matinv", false, cublas_matinv<T>);
    peer("cuBLAS-getri", false, cublas_getrf_getri<T>);
  }
  if constexpr (has_kokkos_batched<Exec>)
    peer("KokkosBatched", on_gpu<Exec>, kokkos_batched_invert<Exec, T>);
}

template <class Exec, class T>
void add_dense(const char* type) {
  const Index large_bytes = Index{on_gpu<Exec> ? 512 : 64} << 20;
  for (int n = 1; n <= 8; ++n) {
    for (const Index batch : {1, 100, 10000})
      add_inversions<Exec, T>(type, n, batch, "batch=" + std::to_string(batch));
    add_inversions<Exec, T>(type, n, large_bytes / (n * n * sizeof(T)) / 1000 * 1000, "large");
  }
}

}  // namespace

void add_benchmarks(const std::vector<std::string>& /*files*/) {
#define ADD(Exec, T) add_dense<Exec, T>(#T);
#define ADD_FOR_SPACE(unused, Exec) LOCKSTEP_FOR_EACH_REAL(ADD, Exec)
  LOCKSTEP_FOR_EACH_EXECUTION_SPACE(ADD_FOR_SPACE, unused)
}

}  // namespace bench
