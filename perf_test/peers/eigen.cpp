#include <Eigen/Dense>

#include "peers/declarations.hpp"

namespace bench {
namespace {

// Above the fixed sizes, Eigen runs the same blocked code on storage that is still on the stack.
template <class T, int N>
using Square = Eigen::Matrix<T, N, N, Eigen::ColMajor, N == Eigen::Dynamic ? 64 : N,
                             N == Eigen::Dynamic ? 64 : N>;

template <class T, int N>
void invert_each(Inversion<T> p) {
  const Index size = Index{p.n} * p.n;
  for (Index b = 0; b < p.batch; ++b) {
    Eigen::Map<Square<T, N>>(p.inverse + b * size, p.n, p.n).noalias() =
        Eigen::Map<const Square<T, N>>(p.a + b * size, p.n, p.n).inverse();
  }
}

template <int N = 8, class F>
Timed with_size(int n, F f) {
  if constexpr (N == 1) {
    return f(std::integral_constant<int, Eigen::Dynamic>{});
  } else {
    return n == N ? f(std::integral_constant<int, N>{}) : with_size<N - 1>(n, f);
  }
}

}  // namespace

template <class T>
Timed eigen_invert(Inversion<T> problem) {
  return with_size(problem.n, [&](auto n) {
    return Timed{[=] { invert_each<T, decltype(n)::value>(problem); }};
  });
}

template Timed eigen_invert(Inversion<float>);
template Timed eigen_invert(Inversion<double>);

}  // namespace bench
