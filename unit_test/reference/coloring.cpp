#include <algorithm>
#include <bitset>
#include <numeric>
#include <set>
#include <string>

#include "reference/sparse.hpp"

namespace reference {
namespace {

Nets tidied(Nets nets) {
  for (auto& net : nets.members) {
    std::sort(net.begin(), net.end());
    net.erase(std::unique(net.begin(), net.end()), net.end());
  }
  return nets;
}

// The nets of each vertex.
std::vector<std::vector<int>> memberships(const Nets& nets) {
  std::vector<std::vector<int>> result(nets.vertices);
  for (int net = 0; net < static_cast<int>(nets.members.size()); ++net) {
    for (const int vertex : nets.members[net]) result[vertex].push_back(net);
  }
  return result;
}

std::vector<long> degrees(const Nets& nets) {
  std::vector<long> result(nets.vertices);
  for (const auto& net : nets.members) {
    for (const int vertex : net) result[vertex] += static_cast<long>(net.size()) - 1;
  }
  return result;
}

template <class Key>
std::vector<int> descending(const std::vector<Key>& keys) {
  std::vector<int> order = natural_order(static_cast<int>(keys.size()));
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return keys[a] > keys[b]; });
  return order;
}

}  // namespace

Nets distance2_nets(const Sparse& a) {
  Nets nets{static_cast<int>(a.rows.size()), {}};
  for (int i = 0; i < nets.vertices; ++i) nets.members.push_back({i});
  for (int i = 0; i < nets.vertices; ++i) {
    for (const auto& entry : a.rows[i]) {
      if (entry.first >= nets.vertices) continue;
      nets.members[i].push_back(entry.first);
      nets.members[entry.first].push_back(i);
    }
  }
  return tidied(nets);
}

Nets distance1_nets(const Sparse& a) {
  const Nets around = distance2_nets(a);
  Nets edges{around.vertices, {}};
  for (int i = 0; i < edges.vertices; ++i) {
    for (const int j : around.members[i]) {
      if (i < j) edges.members.push_back({i, j});
    }
  }
  return edges;
}

Nets column_nets(const Sparse& a) {
  Nets nets{a.columns, {}};
  for (const auto& row : a.rows) {
    auto& net = nets.members.emplace_back();
    for (const auto& entry : row) net.push_back(entry.first);
  }
  return tidied(nets);
}

Nets row_nets(const Sparse& a) {
  return {static_cast<int>(a.rows.size()), memberships(column_nets(a))};
}

std::vector<int> natural_order(int vertices) {
  std::vector<int> order(vertices);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

std::vector<int> scattered_block_order(int vertices) {
  std::vector<long> keys;
  for (int vertex = 0; vertex < vertices; ++vertex) {
    const std::string digits = std::bitset<32>(vertex / 256).to_string();
    keys.push_back(-std::stol(std::string(digits.rbegin(), digits.rend()), nullptr, 2));
  }
  return descending(keys);
}

std::vector<int> largest_first_order(const Nets& nets) { return descending(degrees(nets)); }

std::vector<int> descending_color_order(const std::vector<int>& colors) {
  return descending(colors);
}

std::vector<int> smallest_last_order(const Nets& nets) {
  const auto nets_of = memberships(nets);
  std::vector<long> degree = degrees(nets);
  std::set<std::pair<long, int>> remaining;
  for (int vertex = 0; vertex < nets.vertices; ++vertex) remaining.emplace(degree[vertex], -vertex);
  std::vector<int> removed;
  while (!remaining.empty()) {
    removed.push_back(-remaining.extract(remaining.begin()).value().second);
    for (const int net : nets_of[removed.back()]) {
      if (nets.members[net].size() > 256) continue;
      for (const int other : nets.members[net]) {
        if (remaining.erase({degree[other], -other}) != 0)
          remaining.emplace(--degree[other], -other);
      }
    }
  }
  return {removed.rbegin(), removed.rend()};
}

std::vector<int> greedy(const Nets& nets, const std::vector<int>& order) {
  const auto nets_of = memberships(nets);
  std::vector<int> colors(nets.vertices, -1);
  std::vector<int> taken_for(nets.vertices + 1, -1);
  for (const int vertex : order) {
    for (const int net : nets_of[vertex]) {
      for (const int other : nets.members[net]) {
        if (colors[other] >= 0) taken_for[colors[other]] = vertex;
      }
    }
    int lowest = 0;
    while (taken_for[lowest] == vertex) ++lowest;
    colors[vertex] = lowest;
  }
  return colors;
}

}  // namespace reference
