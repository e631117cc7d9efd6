// The sparse benchmark's matrices, each made when first needed, and the checks of results on them.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "harness/data.hpp"
#include "harness/harness.hpp"
#include "reference/sparse.hpp"

namespace bench {

/// The 5-, 7- or 27-point stencil on a grid.
inline reference::Sparse stencil(int edge, int dimensions, bool with_corners) {
  const int depth = dimensions == 3 ? edge : 1;
  reference::Sparse a{edge * edge * depth, {}};
  for (int i = 0; i < a.columns; ++i) {
    auto& row = a.rows.emplace_back();
    for (int k = 0; k < 27; ++k) {
      const int dx = k % 3 - 1;
      const int dy = k / 3 % 3 - 1;
      const int dz = k / 9 - 1;
      const int x = i % edge + dx;
      const int y = i / edge % edge + dy;
      const int z = i / (edge * edge) + dz;
      if (std::min({x, y, z}) < 0 || std::max(x, y) >= edge || z >= depth) continue;
      if (!with_corners && dx * dx + dy * dy + dz * dz > 1) continue;
      row.emplace_back(x + edge * (y + edge * z),
                       k == 13 ? (with_corners ? 28 : 2 * dimensions + 1) : -1 + 0.1 * dx);
    }
  }
  return a;
}

class SparseInput {
 public:
  SparseInput(std::string name, std::function<reference::Sparse()> make)
      : name_(std::move(name)), make_(std::move(make)) {}

  const std::string& name() const { return name_; }

  const reference::Sparse& matrix() {
    if (matrix_.rows.empty()) matrix_ = make_();
    return matrix_;
  }

  std::vector<double> right_side() { return uniform<double>(matrix().columns, -1, 1); }

  template <class T>
  void check_solution(const std::vector<T>& x) {
    if (solution_.empty())
      solution_ = reference::solve(reference::ilu0<double>(matrix()), right_side());
    double error = 0;
    double size = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      error += std::fabs(x[i] - solution_[i]);
      size += std::fabs(solution_[i]);
    }
    require(error <= size * std::sqrt(std::numeric_limits<T>::epsilon()), "wrong solution");
  }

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
    return std::to_string(std::set(colors.begin(), colors.end()).size()) + " colors";
  }

 private:
  std::string name_;
  std::function<reference::Sparse()> make_;
  reference::Sparse matrix_;
  std::vector<double> solution_;
};

}  // namespace bench
