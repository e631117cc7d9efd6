// The sparse benchmark's matrices, each made when first needed, and the checks of results on them.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "harness/data.hpp"
#include "harness/harness.hpp"
#include "reference/sparse.hpp"

namespace bench {

class SparseInput {
 public:
  /// ILU is timed with levels of fill up to `highest_level`.
  SparseInput(std::string name, int highest_level, std::function<reference::Sparse()> make)
      : name_(std::move(name)), highest_level_(highest_level), make_(std::move(make)) {}

  const std::string& name() const { return name_; }
  int highest_level() const { return highest_level_; }
  bool is_large() const { return name_.find("-large") != std::string::npos; }

  const reference::Sparse& matrix() {
    if (matrix_.rows.empty()) matrix_ = make_();
    return matrix_;
  }

  std::vector<double> right_side() { return uniform<double>(matrix().columns, -1, 1); }

  struct Expected {
    Index factor_entries = 0;
    std::vector<double> solution;
    std::vector<double> transposed_solution;
  };

  const Expected& expected(int level) {
    Expected& known = expected_[level];
    if (known.factor_entries == 0) {
      const auto factors = reference::ilu<double>(matrix(), {level});
      for (const auto& row : factors) known.factor_entries += static_cast<Index>(row.size());
      known.solution = reference::solve(factors, right_side());
      if (!is_large()) known.transposed_solution = reference::solve(factors, right_side(), {'T'});
    }
    return known;
  }

  /// To a tolerance that suits float too.
  void check_solution(const std::vector<double>& x, int level, bool transposed = false) {
    const std::vector<double>& solution =
        transposed ? expected(level).transposed_solution : expected(level).solution;
    double error = 0;
    double size = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      error += std::fabs(x[i] - solution[i]);
      size += std::fabs(solution[i]);
    }
    require(error <= size * 1e-4, "wrong solution");
  }

  /// With a symmetric pattern and a full diagonal, distance 2 and columns are the same.
  /// Returns the number of colors, as a remark.
  std::string check_colors(const std::vector<int>& colors, bool of_columns) {
    const int highest = *std::max_element(colors.begin(), colors.end());
    std::vector<int> last_row(highest + 1, -1);
    for (int i = 0; i < matrix_.columns; ++i) {
      for (const auto& entry : matrix_.rows[i]) {
        const int j = entry.first;
        const bool valid = of_columns ? std::exchange(last_row.at(colors[j]), i) != i
                                      : i == j || colors[i] != colors[j];
        if (!valid) require(false, "invalid coloring");
      }
    }
    std::vector<bool> used(highest + 1);
    for (const int color : colors) used.at(color) = true;
    return std::to_string(std::count(used.begin(), used.end(), true)) + " colors";
  }

 private:
  std::string name_;
  int highest_level_;
  std::function<reference::Sparse()> make_;
  reference::Sparse matrix_;
  std::map<int, Expected> expected_;
};

using Input = std::shared_ptr<SparseInput>;

void add_ilu_benchmarks(const Input& input);
void add_solution_benchmarks(const Input& input);
void add_coloring_benchmarks(const Input& input);
void add_file_benchmarks(const Input& input);

}  // namespace bench
