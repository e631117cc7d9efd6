// Must not compile. Each mistake gives one error, which holds the text of the comment above it.
#include <complex>
#include <vector>

#include <lockstep/lockstep.hpp>

using namespace lockstep;
using Exec = Kokkos::DefaultExecutionSpace;
template <class Data>
using View = Kokkos::View<Data, Exec>;
template <class T>
using Crs = KokkosSparse::CrsMatrix<T, int, Exec::device_type, void, int>;

void dense(Exec exec, View<double***> a, View<Status*> status) {
  // error: invert: the first argument must be an execution space
  invert(a, a, status);
  // error: A must be a View (batch, n, n)
  invert(exec, View<double**>(), View<double**>(), status);
  // error: A must be a View (batch, n, n)
  invert(exec, View<std::complex<double>***>(), View<std::complex<double>***>(), status);
  // error: the result must be an accessible View of A's element type
  invert(exec, a, View<float***>(), status);
  // error: the result must be an accessible View of A's element type
  invert(exec, a, View<const double***>(), status);
  // error: status must be an accessible rank-1 View of lockstep::Status
  invert(exec, a, a, View<int*>());
  // error: the reciprocal condition must be
  invert(exec, a, a, status, DenseOptions{}.reciprocal_condition(View<float*>()));
  // error: b must be an accessible View of x's element type and rank
  solve(exec, a, View<float**>(), View<double**>(), status);
  // error: eigh: A must hold float or double
  eigh(exec, View<Kokkos::complex<float>***>(), View<float**>(), View<Kokkos::complex<float>***>(),
       status);
}

void in_kernel(Matrix<double, 40> large, Matrix<float, 9> nine, Matrix<float, 9, 1> values) {
  // error: at most 32 x 32
  invert(large);
  // error: be at most 8 x 8
  eigh(nine, values, nine);
}

void histograms(Exec exec, View<float*> x, View<int*> counts, EvenBins<double> bins) {
  // error: histogram: the first argument must be an execution space
  histogram(x, bins, counts);
  // error: samples and weights must be Views
  histogram(exec, std::vector<float>(), bins, counts);
  // error: counts must be an accessible View of 32- or 64-bit integers
  histogram(exec, x, bins, x);
  // error: bins must be EvenBins
  histogram(exec, x, 256, counts);
  // error: the mask must be
  histogram(exec, x, bins, counts, HistogramOptions{}.mask(counts));
  // error: tallies must be
  histogram(exec, x, bins, counts, HistogramOptions{}.tallies(x));
  // error: counts must be an accessible View of 32- or 64-bit integers
  histogram2d(exec, x, x, bins, bins, counts);
  // error: sums, and tallies of weights, must be
  weighted_histogram(exec, x, x, bins, counts);
  // error: samples and weights must be Views
  weighted_histogram(exec, std::vector<double>(), x, bins, x);
  // error: samples and weights must be Views
  bins_over_range(exec, std::vector<int>(), 10);
}

void math(Exec exec, View<double*> x) {
  // error: exp: the first argument must be an execution space
  lockstep::exp(x, x);
  // error: the output must be a View of the inputs' element type
  lockstep::exp(exec, x, View<float*>());
  // error: at least one input must be a View of float or double
  lockstep::exp(exec, View<int*>(), x);
  // error: each input must be a number, or an accessible View
  lockstep::pow(exec, x, View<double**>(), x);
  // error: an argument is a long double
  lockstep::exp(1.0L);
  // error: the function must be generic
  transform(
      exec, [](double y) { return 2 * y; }, x, x);
}

void sparse(Exec exec, Crs<double> a, const Ilu<Exec, Crs<double>>& ilu,
            const Coloring<Exec::device_type>& coloring, View<double**> w) {
  // error: Ilu: A must be a KokkosSparse::CrsMatrix
  const Ilu without_instance(a, 1);
  // error: Ilu: A must be a KokkosSparse::CrsMatrix
  const Ilu of_a_view(exec, w);
  // error: Ilu: A must hold float, double
  const Ilu of_integers(exec, Crs<int>());
  // error: TriangularSolver: A must be a KokkosSparse::CrsMatrix
  const TriangularSolver solver(exec, w, Triangle::lower);
  // error: b and x must be accessible Views of A's scalar type
  ilu.apply(exec, View<float*>(), View<float*>());
  // error: b and x must be accessible Views of A's scalar type
  ilu.apply(exec, std::vector<double>(), std::vector<double>());
  // error: color: the first argument must be an execution space
  color(a);
  // error: A must be a KokkosSparse::CrsMatrix, or a lockstep::Graph
  color(exec, w);
  // error: V must be a rank-2 View
  seed_matrix(exec, coloring, View<double*>());
  // error: W must be an accessible rank-2 View
  reconstruct(exec, coloring, View<float**>(), a);
  // error: J must be a KokkosSparse::CrsMatrix
  reconstruct(exec, coloring, w, w);
  // error: the matrix must be a KokkosSparse::CrsMatrix
  read_matrix_market<View<double**>>(exec, "a.mtx");
  // error: the matrix must hold float, double
  read_matrix_market<Crs<int>>(exec, "a.mtx");
  // error: write_matrix_market: the first argument must be an execution space
  write_matrix_market(a, "a.mtx");
}
