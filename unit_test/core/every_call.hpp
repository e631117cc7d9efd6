// One call of each public function that takes an instance, on data of its own.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <lockstep/lockstep.hpp>

#include "sparse/matrices.hpp"
#include "support/temporary_file.hpp"

namespace test {

struct Halve {
  template <class X>
  KOKKOS_FUNCTION X operator()(X x) const {
    return x / 2;
  }
};

using Call = std::function<void()>;
using Visit = std::function<void(const std::string& name, const Call&)>;

inline void just_call(const std::string& /*name*/, const Call& call) { call(); }

template <class Backend>
class EveryCall {
 public:
  using Exec = typename Backend::Exec;

  explicit EveryCall(const Exec& exec) : exec_(exec) {}

  /// Those that the manual says do not block.
  void that_return_at_once(const Visit& visit) {
    using namespace lockstep;
    const auto x = x_.view();
    const auto y = y_.view();
    const auto column = x_.template strided<double*>(0, size, 1);
    const auto solution = y_.template strided<double*>(2200, size, 1);
    const auto batch = [](const auto& buffer, int n) {
      return buffer.template strided<double***>(0, 4, n * n, n, n, n, 1);
    };
    const auto vectors = y_.template strided<double**>(2000, 4, 3, 3, 1);
    const auto counts = counts_.template strided<int*>(0, 4, 1);
    const auto sums = y_.template strided<double*>(2100, 4, 1);
    const auto status = status_.view();
    const EvenBins bins(4, -1, 1);
    visit("exp", [&] { lockstep::exp(exec_, x, y); });
    visit("transform", [&] { transform(exec_, Halve{}, x, y); });
    visit("invert", [&] { invert(exec_, batch(x_, 3), batch(y_, 3), status); });
    visit("invert", [&] { invert(exec_, batch(x_, 20), batch(y_, 20), status); });
    visit("invert_spd", [&] { invert_spd(exec_, batch(x_, 3), batch(y_, 3), status); });
    visit("solve", [&] { solve(exec_, batch(x_, 3), vectors, vectors, status); });
    visit("determinant", [&] { determinant(exec_, batch(x_, 3), sums); });
    visit("eigh", [&] { eigh(exec_, batch(x_, 3), vectors, batch(y_, 3), status); });
    visit("histogram", [&] { histogram(exec_, x, bins, counts); });
    visit("histogram", [&] { histogram(exec_, x, edges_, counts); });
    visit("histogram", [&] { histogram(exec_, batch(x_, 3), {{1, bins}}, {counts}); });
    visit("histogram2d", [&] {
      histogram2d(exec_, x, x, bins, bins, counts_.template strided<int**>(0, 4, 4, 4, 1));
    });
    visit("weighted_histogram", [&] { weighted_histogram(exec_, x, x, bins, sums); });
    visit("weighted_histogram2d", [&] {
      weighted_histogram2d(exec_, x, x, x, bins, bins,
                           y_.template strided<double**>(2110, 4, 4, 4, 1));
    });
    visit("Ilu::apply", [&] { ilu_.apply(exec_, column, solution); });
    visit("TriangularSolver::solve", [&] { solver_.solve(exec_, column, solution); });
    visit("seed_matrix", [&] {
      seed_matrix(exec_, coloring_, jacobian_.template strided<double**>(0, size, 1, 1, 1), {0, 1});
    });
  }

  void that_block(const Visit& visit) {
    using namespace lockstep;
    const auto& a = a_.crs;
    const auto w = x_.template strided<double**>(0, size, 1, 1, 1);
    visit("bins_over_range", [&] { bins_over_range(exec_, x_.view(), 4); });
    visit("EdgeBins", [&] { EdgeBins(exec_, std::vector{1, 2}); });
    visit("Ilu", [&] { Ilu(exec_, a, 1, {0, 0, 0, 0, IluOrdering::multicolor}); });
    visit("Ilu::refactor", [&] { ilu_.refactor(exec_, a); });
    visit("Ilu::lower", [&] { ilu_.lower(exec_); });
    visit("Ilu::upper", [&] { ilu_.upper(exec_); });
    visit("Ilu::permutation", [&] { ilu_.permutation(exec_); });
    visit("TriangularSolver", [&] { TriangularSolver(exec_, a, Triangle::upper, {false, true}); });
    visit("TriangularSolver::update", [&] { solver_.update(exec_, a); });
    visit("color", [&] { color(exec_, a, {{}, false, 1}); });
    visit("color_distance2", [&] { color_distance2(exec_, a); });
    visit("color_columns", [&] { color_columns(exec_, a, {VertexOrder::smallest_last}); });
    visit("color_rows", [&] { color_rows(exec_, a); });
    visit("find_conflict", [&] { find_conflict(exec_, a, coloring_); });
    visit("group_by_color", [&] { group_by_color(exec_, coloring_); });
    visit("reconstruct", [&] { reconstruct(exec_, coloring_, w, a, jacobian_.view(), {0, 1}); });
    const TemporaryFile file("");
    visit("write_matrix_market", [&] { write_matrix_market(exec_, a, file.path()); });
    visit("read_matrix_market", [&] { read_matrix_market<Crs<Backend>>(exec_, file.path()); });
  }

  /// What the calls have written so far. It does not wait for the instance.
  std::vector<double> results() const {
    std::vector<double> all = y_.download();
    for (const double value : jacobian_.download()) all.push_back(value);
    for (const int count : counts_.download()) all.push_back(count);
    return all;
  }

 private:
  static constexpr int size = 12 * 12 * 12;

  static std::vector<double> random_values() {
    Random random(5);
    std::vector<double> values(4000);
    for (double& value : values) value = random.uniform(-1, 1);
    return values;
  }

  Exec exec_;
  Buffer<double, Backend> x_{random_values()};
  Buffer<double, Backend> y_{4000, 0.0};
  Buffer<int, Backend> counts_{16, 0};
  Buffer<lockstep::Status, Backend> status_{4, {}};
  OnDevice<Backend> a_{grid(12, 12, 12)};
  Buffer<double, Backend> jacobian_{a_.values.size(), 0.0};
  lockstep::EdgeBins<Exec> edges_{exec_, std::vector{-1.0, -0.1, 0.0, 0.3, 1.0}};
  lockstep::Ilu<Exec, Crs<Backend>> ilu_{exec_, a_.crs};
  lockstep::TriangularSolver<Exec, Crs<Backend>> solver_{
      exec_, a_.crs, lockstep::Triangle::lower, {false, true}};
  lockstep::Coloring<typename Backend::Device> coloring_ = lockstep::color_columns(exec_, a_.crs);
};

}  // namespace test
