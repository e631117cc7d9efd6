// Greedy coloring of a rank's vertices, as far as the colors that have arrived allow.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <lockstep/mpi/subgraph.hpp>
#include <lockstep/sparse/coloring/by_nets.hpp>

namespace lockstep::mpi::detail {

class LocalGreedy {
 public:
  /// Vertices go by ascending key. Their colors, which must start as -1, are written to `colors`.
  LocalGreedy(const Subgraph& graph, ColoringKind kind, int rank,
              const std::vector<std::uint64_t>& keys, std::vector<int>& colors);

  /// Takes the color of another rank's vertex. All that came before it must arrive in this round
  /// too.
  void accept(int vertex, int color);

  /// Colors every vertex that no longer waits for another rank, and returns those.
  const std::vector<int>& advance();

 private:
  void link_neighbours(const Subgraph& graph, const std::vector<std::uint64_t>& keys);
  void link_nets(const Subgraph& graph, const std::vector<std::uint64_t>& keys);
  void release(int vertex);
  lockstep::detail::ColorBits* words(int word);
  lockstep::detail::HighColors<int, std::size_t>& high_colors();

  std::vector<int>& colors_;
  /// Each vertex's earlier neighbours, or its nets.
  Lists looks_at_;
  /// The vertices that wait for each, among -1s.
  Lists followers_;
  /// How many each still waits for. Another rank's vertex never stops waiting.
  std::vector<std::int64_t> waiting_;
  std::vector<int> ready_;
  std::vector<int> colored_;

  lockstep::detail::Conflicts<int, std::size_t> conflicts_;
  std::vector<lockstep::detail::ColorBits> words_[lockstep::detail::first_high_word];
  std::optional<lockstep::detail::HighColors<int, std::size_t>> high_colors_;
};

}  // namespace lockstep::mpi::detail
