#include <Eigen/Dense>

#include "peers/declarations.hpp"

namespace bench {
namespace {

// Above the fixed sizes, Eigen runs the same blocked code on storage that is still on the stack.
template <class T, int N>
using Square = Eigen::Matrix<T, N, N, Eigen::ColMajor, N == Eigen::Dynamic ? 64 : N,
                             N == Eigen::Dynamic ? 64 : N>;

template <class T, int N>
void invert_each(DenseProblem<T> p) {
  const Index size = Index{p.n} * p.n;
  for (Index b = 0; b < p.batch; ++b) {
    Eigen::Map<Square<T, N>>(p.matrices + b * size, p.n, p.n).noalias() =
        Eigen::Map<const Square<T, N>>(p.a + b * size, p.n, p.n).inverse();
  }
}

template <class T, int N>
void invert_each_spd(DenseProblem<T> p) {
  const Index size = Index{p.n} * p.n;
  for (Index b = 0; b < p.batch; ++b) {
    const Eigen::LLT<Square<T, N>> llt(Eigen::Map<const Square<T, N>>(p.a + b * size, p.n, p.n));
    Eigen::Map<Square<T, N>>(p.matrices + b * size, p.n, p.n) =
        llt.solve(Square<T, N>::Identity(p.n, p.n));
  }
}

template <class T, int N>
void find_each_determinant(DenseProblem<T> p) {
  for (Index b = 0; b < p.batch; ++b)
    p.vectors[b] = Eigen::Map<const Square<T, N>>(p.a + b * p.n * p.n, p.n, p.n).determinant();
}

template <class T, int N>
using Column = Eigen::Matrix<T, N, 1, Eigen::ColMajor, N == Eigen::Dynamic ? 64 : N, 1>;

template <class T, int N>
void solve_each(DenseProblem<T> p) {
  for (Index b = 0; b < p.batch; ++b) {
    const Eigen::PartialPivLU<Square<T, N>> lu(
        Eigen::Map<const Square<T, N>>(p.a + b * p.n * p.n, p.n, p.n).transpose());
    Eigen::Map<Column<T, N>>(p.vectors + b * p.n, p.n) =
        lu.solve(Eigen::Map<const Column<T, N>>(p.right_sides + b * p.n, p.n));
  }
}

template <class T, int N>
void decompose_each(DenseProblem<T> p) {
  for (Index b = 0; b < p.batch; ++b) {
    const Eigen::SelfAdjointEigenSolver<Square<T, N>> solver(
        Eigen::Map<const Square<T, N>>(p.a + b * N * N));
    Eigen::Map<Column<T, N>>(p.vectors + b * N) = solver.eigenvalues();
    Eigen::Map<Square<T, N>>(p.matrices + b * N * N) = solver.eigenvectors();
  }
}

template <int... N>
using Sizes = std::integer_sequence<int, N...>;
using TunedSizes = Sizes<2, 3, 4, 5, 6, 7, 8>;
/// Those of the other forms, since each size takes seconds to compile.
using FewSizes = Sizes<3, 7>;

template <class F, int... N>
Timed with_size(Sizes<N...> /*fixed*/, int n, F f) {
  Timed timed = f(std::integral_constant<int, Eigen::Dynamic>{});
  ((timed = n == N ? f(std::integral_constant<int, N>{}) : timed), ...);
  return timed;
}

}  // namespace

template <class T>
Timed eigen_invert(DenseProblem<T> problem) {
  using Fixed = std::conditional_t<std::is_floating_point_v<T>, TunedSizes, FewSizes>;
  return with_size(Fixed{}, problem.n, [&](auto n) {
    return Timed{[=] { invert_each<T, decltype(n)::value>(problem); }};
  });
}

template <class T>
Timed eigen_invert_spd(DenseProblem<T> problem) {
  return with_size(FewSizes{}, problem.n, [&](auto n) {
    return Timed{[=] { invert_each_spd<T, decltype(n)::value>(problem); }};
  });
}

template <class T>
Timed eigen_determinant(DenseProblem<T> problem) {
  return with_size(FewSizes{}, problem.n, [&](auto n) {
    return Timed{[=] { find_each_determinant<T, decltype(n)::value>(problem); }};
  });
}

template <class T>
Timed eigen_solve(DenseProblem<T> problem) {
  return with_size(TunedSizes{}, problem.n, [&](auto n) {
    return Timed{[=] { solve_each<T, decltype(n)::value>(problem); }};
  });
}

template <class T>
Timed eigen_eigh(DenseProblem<T> problem) {
  return with_size(TunedSizes{}, problem.n, [&](auto n) {
    return Timed{[=] { decompose_each<T, std::max(decltype(n)::value, 2)>(problem); }};
  });
}

template Timed eigen_solve(DenseProblem<float>);
template Timed eigen_solve(DenseProblem<double>);
template Timed eigen_eigh(DenseProblem<float>);
template Timed eigen_eigh(DenseProblem<double>);
template Timed eigen_invert(DenseProblem<float>);
template Timed eigen_invert(DenseProblem<double>);
template Timed eigen_invert(DenseProblem<std::complex<float>>);
template Timed eigen_invert(DenseProblem<std::complex<double>>);
template Timed eigen_invert_spd(DenseProblem<float>);
template Timed eigen_invert_spd(DenseProblem<double>);
template Timed eigen_determinant(DenseProblem<float>);
template Timed eigen_determinant(DenseProblem<double>);

}  // namespace bench
