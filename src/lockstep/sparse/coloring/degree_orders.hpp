// The orders that go by degree, found on one host thread. A vertex's degree is the number of other
// members of its nets, counted once for each net. At distance 1 the nets are the edges.
#pragma once

#include <vector>

#include <lockstep/sparse/coloring/conflicts.hpp>
#include <lockstep/sparse/lists.hpp>

namespace lockstep::detail {

/// Ends the list that the items since the last one make up, sorted and without repeats.
void close_list(Lists& lists);

/// `lists` are the nets' members, or at distance 1 the vertices' neighbours.
std::vector<int> order_by_degree(const Lists& lists, bool are_neighbours, Index vertices,
                                 VertexOrder order);

template <class Ordinal, class Offset>
std::vector<int> order_by_degree(const Conflicts<Ordinal, Offset>& graph, VertexOrder order) {
  const bool are_neighbours = graph.kind == ColoringKind::distance1;
  Lists lists;
  for (Index i = 0; i < graph.members.rows; ++i) {
    graph.for_each_member(i, [&](Index vertex) {
      if (!are_neighbours || vertex != i) lists.items.push_back(static_cast<int>(vertex));
    });
    close_list(lists);
  }
  return order_by_degree(lists, are_neighbours, graph.vertices, order);
}

}  // namespace lockstep::detail
