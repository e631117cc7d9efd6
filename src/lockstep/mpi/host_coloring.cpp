#include <lockstep/mpi/host_coloring.hpp>

#include <algorithm>

#include <lockstep/mpi/local_greedy.hpp>

namespace lockstep::mpi::detail {
namespace {

/// Colors everything, in rounds. In each, a rank writes to every neighbour that still needs colors
/// of it, so that what is colored in one round is known everywhere in the next.
class Rounds {
 public:
  Rounds(Post& post, const Subgraph& graph)
      : post_(post), graph_(graph), first_export_(graph.owners.size(), none) {
    for (const auto& [to, vertices] : graph.exports) {
      for (std::size_t slot = 0; slot < vertices.size(); ++slot) {
        exports_.push_back({to, static_cast<int>(slot), first_export_[vertices[slot]]});
        first_export_[vertices[slot]] = exports_.size() - 1;
      }
    }
  }

  void run(LocalGreedy& greedy, const std::vector<int>& colors) {
    Open outgoing(graph_.exports);
    Open incoming(graph_.imports);
    for (bool is_last = false; !is_last;) {
      ++post_.traffic().rounds;
      is_last = incoming.letters.empty();
      for (const int vertex : greedy.advance()) {
        for (std::size_t e = first_export_[vertex]; e != none; e = exports_[e].next)
          outgoing.letters[exports_[e].to].push_back(std::int64_t{exports_[e].slot} << 32 |
                                                     colors[vertex]);
      }
      post_.exchange(outgoing.letters, incoming.letters);
      for (const auto& [from, words] : incoming.letters) {
        const std::vector<int>& vertices = graph_.imports.at(from);
        for (const std::int64_t word : words)
          greedy.accept(vertices[word >> 32], static_cast<int>(word & 0xffffffff));
      }
      outgoing.end_round();
      incoming.end_round();
    }
  }

 private:
  static constexpr std::size_t none = ~std::size_t{0};

  /// One of the places that a vertex's color goes to.
  struct Export {
    int to;
    int slot;
    std::size_t next;
  };

  /// The neighbours with colors still to pass in one direction.
  struct Open {
    Letters letters;
    std::map<int, std::size_t> remaining;

    explicit Open(const std::map<int, std::vector<int>>& vertices) {
      for (const auto& [rank, list] : vertices) {
        letters[rank];
        remaining[rank] = list.size();
      }
    }

    void end_round() {
      for (auto letter = letters.begin(); letter != letters.end();) {
        const bool is_complete = (remaining[letter->first] -= letter->second.size()) == 0;
        letter->second.clear();
        letter = is_complete ? letters.erase(letter) : std::next(letter);
      }
    }
  };

  Post& post_;
  const Subgraph& graph_;
  std::vector<Export> exports_;
  std::vector<std::size_t> first_export_;
};

}  // namespace

LocalColors color_on_host(MPI_Comm comm, const char* function, LocalRows local, ColoringKind kind,
                          ColorOptions options) {
  require_same_on_all_ranks(
      comm, function, "the call or its options",
      {static_cast<int>(kind), static_cast<int>(options.order), options.recolor_passes});
  Post post(comm);
  const std::size_t rows = local.row_ids.size();
  const Subgraph graph = gather_subgraph(post, function, std::move(local), kind);

  LocalColors result;
  std::vector<int> colors;
  std::optional<Rounds> rounds;
  for (int pass = 0; pass <= options.recolor_passes; ++pass) {
    std::optional<LocalGreedy> greedy;
    together(comm, [&] {
      std::vector<std::uint64_t> keys(graph.owners.size());
      for (int v = 0; v < graph.vertices.size(); ++v) {
        const auto id = static_cast<std::uint64_t>(graph.vertices.id(v));
        // The vertices of one color do not conflict, so ranks need not agree on their order.
        keys[v] = pass > 0 ? static_cast<std::uint64_t>(result.count - colors[v]) << 32 | v
                  : options.order == VertexOrder::natural
                      ? id
                      : lockstep::detail::Visits::scattered_key(id);
      }
      colors.assign(keys.size(), -1);
      greedy.emplace(graph, kind, post.rank(), keys, colors);
      if (!rounds) rounds.emplace(post, graph);
    });
    rounds->run(*greedy, colors);
    result.count = lockstep::detail::count_colors(colors.data(), 0, graph.vertices.size());
    check(MPI_Allreduce(MPI_IN_PLACE, &result.count, 1, MPI_INT, MPI_MAX, comm));
  }
  for (const int v : graph.vertex_of_column) result.of_columns.push_back(colors[v]);
  colors.resize(rows);
  result.of_rows = std::move(colors);
  result.traffic = post.traffic();
  return result;
}

}  // namespace lockstep::mpi::detail
