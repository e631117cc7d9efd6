// A rank's part of the global graph: the vertices that it colors, and all that they conflict with.
#pragma once

#include <utility>

#include <lockstep/mpi/host_coloring.hpp>
#include <lockstep/mpi/id_table.hpp>
#include <lockstep/mpi/post.hpp>

namespace lockstep::mpi::detail {

constexpr int no_owner = -1;

struct Subgraph {
  /// The rank's rows come first.
  IdTable vertices;
  std::vector<int> owners;
  std::vector<int> vertex_of_column;
  /// The rank's rows, as vertices. For columns, the other ranks' rows that hold one of its vertices
  /// follow.
  Lists rows;
  /// At distance 1, the other ranks' entries in the columns of this rank's vertices.
  std::vector<std::pair<int, int>> incoming_edges;
  /// The vertices whose colors come from each rank, and those that go to each.
  std::map<int, std::vector<int>> imports;
  std::map<int, std::vector<int>> exports;
};

/// Collective. Throws on all ranks if an id is negative or owned twice.
Subgraph gather_subgraph(Post& post, const char* function, LocalRows local, ColoringKind kind);

}  // namespace lockstep::mpi::detail
