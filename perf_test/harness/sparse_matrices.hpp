// The sparse benchmark's generated matrices. All have sorted rows, a symmetric pattern and a
// dominant diagonal.
#pragma once

#include "reference/sparse.hpp"

namespace bench {

/// The 5-, 7- or 27-point stencil on a grid, with a dense block for each pair of neighbours. A 3-D
/// grid may be several cubes long.
reference::Sparse stencil(int edge, int dimensions, bool with_corners, int unknowns = 1,
                          int cubes = 1);

/// Permutes rows and columns alike, at random within windows of 4,096.
reference::Sparse shuffled(const reference::Sparse& a);

/// Random points in a cube, about one in each of edge^3 cells, joined to about 14 near ones.
reference::Sparse unstructured_mesh(int edge);

/// Each new vertex joins four earlier ones, chosen in proportion to their degrees.
reference::Sparse power_law(int vertices);

}  // namespace bench
