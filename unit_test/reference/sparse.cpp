#include "reference/sparse.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <numeric>
#include <string>

namespace reference {
namespace {

// Vertices that share a group must differ.
std::vector<int> greedy(const std::vector<std::vector<int>>& groups,
                        const std::vector<int>& order) {
  std::vector<std::vector<int>> groups_of(order.size());
  for (int g = 0; g < static_cast<int>(groups.size()); ++g) {
    for (const int vertex : groups[g]) groups_of[vertex].push_back(g);
  }
  std::vector<int> colors(order.size(), -1);
  std::vector<int> taken_for(order.size() + 1, -1);
  for (const int vertex : order) {
    for (const int g : groups_of[vertex]) {
      for (const int other : groups[g]) {
        if (colors[other] >= 0) taken_for[colors[other]] = vertex;
      }
    }
    int lowest = 0;
    while (taken_for[lowest] == vertex) ++lowest;
    colors[vertex] = lowest;
  }
  return colors;
}

}  // namespace

std::vector<int> natural_order(int vertices) {
  std::vector<int> order(vertices);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

std::vector<int> scattered_block_order(int vertices) {
  std::vector<std::string> keys;
  for (int block = 0; block * 32 < vertices; ++block) {
    const std::string digits = std::bitset<32>(block).to_string();
    keys.emplace_back(digits.rbegin(), digits.rend());
  }
  std::vector<int> order = natural_order(vertices);
  std::stable_sort(order.begin(), order.end(),
                   [&](int a, int b) { return keys[a / 32] < keys[b / 32]; });
  return order;
}

std::vector<int> color(const Sparse& a, const std::vector<int>& order) {
  const int size = static_cast<int>(a.rows.size());
  std::vector<std::vector<int>> edges;
  for (int i = 0; i < size; ++i) {
    for (const auto& entry : a.rows[i]) {
      if (entry.first < size) edges.push_back({i, entry.first});
    }
  }
  return greedy(edges, order);
}

std::vector<int> color_columns(const Sparse& a, const std::vector<int>& order) {
  std::vector<std::vector<int>> rows(a.rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const auto& entry : a.rows[i]) rows[i].push_back(entry.first);
  }
  return greedy(rows, order);
}

template <class T>
Factors<T> ilu0(const Sparse& a) {
  const int size = static_cast<int>(a.rows.size());
  Factors<T> factors(size);
  for (int i = 0; i < size; ++i) {
    auto& row = factors[i];
    row[i] = 0;
    for (const auto& [j, value] : a.rows[i]) {
      if (j < size) row[j] += static_cast<T>(value);
    }
    for (auto& [k, multiplier] : row) {
      if (k == i) break;
      multiplier /= factors[k][k];
      for (const auto& [j, above] : factors[k]) {
        if (j > k && row.count(j) != 0) row[j] = std::fma(-multiplier, above, row[j]);
      }
    }
  }
  return factors;
}

template <class T>
std::vector<T> solve(const Factors<T>& factors, std::vector<T> b) {
  const int size = static_cast<int>(b.size());
  for (int i = 0; i < size; ++i) {
    for (auto e = factors[i].begin(); e->first < i; ++e)
      b[i] = std::fma(-e->second, b[e->first], b[i]);
  }
  for (int i = size - 1; i >= 0; --i) {
    for (auto e = factors[i].rbegin(); e->first > i; ++e)
      b[i] = std::fma(-e->second, b[e->first], b[i]);
    b[i] /= factors[i].at(i);
  }
  return b;
}

template Factors<float> ilu0(const Sparse&);
template Factors<double> ilu0(const Sparse&);
template std::vector<float> solve(const Factors<float>&, std::vector<float>);
template std::vector<double> solve(const Factors<double>&, std::vector<double>);

}  // namespace reference
