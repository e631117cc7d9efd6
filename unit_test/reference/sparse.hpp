// Sparse algorithms by their definitions, on rows as plain lists.
#pragma once

#include <map>
#include <utility>
#include <vector>

namespace reference {

/// Rows may be unsorted and repeat a column.
struct Sparse {
  int columns = 0;
  std::vector<std::vector<std::pair<int, double>>> rows;
};

std::vector<int> natural_order(int vertices);
std::vector<int> scattered_block_order(int vertices);

/// Greedy colors, visiting in `order`.
std::vector<int> color(const Sparse& a, const std::vector<int>& order);
std::vector<int> color_columns(const Sparse& a, const std::vector<int>& order);

/// L below the diagonal, and U on and above it.
template <class T>
using Factors = std::vector<std::map<int, T>>;

template <class T>
Factors<T> ilu0(const Sparse& a);

template <class T>
std::vector<T> solve(const Factors<T>& factors, std::vector<T> b);

}  // namespace reference
