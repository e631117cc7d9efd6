#include "harness/sparse_matrices.hpp"

#include <algorithm>
#include <array>
#include <random>

namespace bench {
namespace {

using reference::Sparse;

/// Calls visit(cell, dx, dy, dz) for a cell of a grid and those around it, in ascending order.
template <class Visit>
void for_each_cell_around(int cell, int edge, int depth, Visit visit) {
  for (int k = 0; k < 27; ++k) {
    const int dx = k % 3 - 1;
    const int dy = k / 3 % 3 - 1;
    const int dz = k / 9 - 1;
    const int x = cell % edge + dx;
    const int y = cell / edge % edge + dy;
    const int z = cell / (edge * edge) + dz;
    if (std::min({x, y, z}) >= 0 && std::max(x, y) < edge && z < depth)
      visit(x + edge * (y + edge * z), dx, dy, dz);
  }
}

Sparse from_neighbours(std::vector<std::vector<int>> neighbours) {
  Sparse a{static_cast<int>(neighbours.size()), {}};
  for (int i = 0; i < a.columns; ++i) {
    std::vector<int>& list = neighbours[i];
    list.push_back(i);
    std::sort(list.begin(), list.end());
    list.erase(std::unique(list.begin(), list.end()), list.end());
    auto& row = a.rows.emplace_back();
    for (const int j : list) row.emplace_back(j, j == i ? list.size() - 0.9 : j < i ? -1 : -0.9);
  }
  return a;
}

}  // namespace

Sparse stencil(int edge, int dimensions, bool with_corners, int unknowns, int cubes) {
  const int depth = dimensions == 3 ? edge * cubes : 1;
  const int width = unknowns * (with_corners ? 27 : 2 * dimensions + 1);
  Sparse a{edge * edge * depth * unknowns, {}};
  a.rows.resize(a.columns);
  for (int i = 0; i < a.columns; ++i) {
    a.rows[i].reserve(width);
    for_each_cell_around(i / unknowns, edge, depth, [&](int cell, int dx, int dy, int dz) {
      if (!with_corners && dx * dx + dy * dy + dz * dz > 1) return;
      for (int j = cell * unknowns; j < (cell + 1) * unknowns; ++j)
        a.rows[i].emplace_back(j, j == i ? width - 0.99 : -1 + 0.1 * dx);
    });
  }
  return a;
}

Sparse shuffled(const Sparse& a) {
  std::mt19937 engine(2);
  std::vector<int> place = reference::natural_order(a.columns);
  for (int first = 0; first < a.columns; first += 4096)
    std::shuffle(place.begin() + first, place.begin() + std::min(first + 4096, a.columns), engine);
  Sparse result{a.columns, {}};
  result.rows.resize(a.columns);
  for (int i = 0; i < a.columns; ++i) {
    auto& row = result.rows[place[i]] = a.rows[i];
    for (auto& entry : row) entry.first = place[entry.first];
    std::sort(row.begin(), row.end());
  }
  return result;
}

Sparse unstructured_mesh(int edge) {
  std::mt19937 engine(3);
  std::uniform_real_distribution<double> within_cell(0, 1);
  // Cells are as wide as a point's reach, and points are numbered cell by cell.
  constexpr double reach = 1.5;
  const int cells = static_cast<int>(edge / reach);
  std::poisson_distribution<int> count(reach * reach * reach);
  std::vector<int> first{0};
  std::vector<std::array<double, 3>> points;
  for (int cell = 0; cell < cells * cells * cells; ++cell) {
    for (int k = count(engine); k > 0; --k)
      points.push_back({within_cell(engine), within_cell(engine), within_cell(engine)});
    first.push_back(static_cast<int>(points.size()));
  }
  std::vector<std::vector<int>> neighbours(points.size());
  for (int cell = 0; cell < cells * cells * cells; ++cell) {
    for_each_cell_around(cell, cells, cells, [&](int other, int dx, int dy, int dz) {
      for (int i = first[cell]; i < first[cell + 1]; ++i) {
        for (int j = first[other]; j < first[other + 1]; ++j) {
          const double x = points[j][0] - points[i][0] + dx;
          const double y = points[j][1] - points[i][1] + dy;
          const double z = points[j][2] - points[i][2] + dz;
          if (x * x + y * y + z * z < 1) neighbours[i].push_back(j);
        }
      }
    });
  }
  return from_neighbours(std::move(neighbours));
}

Sparse power_law(int vertices) {
  std::mt19937 engine(4);
  std::vector<std::vector<int>> neighbours(vertices);
  std::vector<int> ends{0};
  for (int i = 1; i < vertices; ++i) {
    const std::size_t earlier = ends.size();
    for (int k = 0; k < 4; ++k) {
      const int j = ends[engine() % earlier];
      neighbours[i].push_back(j);
      neighbours[j].push_back(i);
      ends.insert(ends.end(), {i, j});
    }
  }
  return from_neighbours(std::move(neighbours));
}

}  // namespace bench
