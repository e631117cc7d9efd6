#include <lockstep/mpi/local_greedy.hpp>

#include <algorithm>

namespace lockstep::mpi::detail {
namespace {

using namespace lockstep::detail;

Lists transposed(const Lists& lists, int count) {
  return collect(count, [&](const auto& add) {
    for (int i = 0; i < lists.count(); ++i) lists.for_each(i, [&](int item) { add(item, i); });
  });
}

Pattern<int, std::size_t> pattern_of(const Lists& lists, Index columns) {
  return {lists.count(), columns, static_cast<Index>(lists.items.size()), lists.starts.data(),
          lists.items.data()};
}

/// Calls visit(vertex) by ascending key. Consecutive keys, as in a block, are sorted as one.
template <class Visit>
void for_each_by_key(const std::vector<std::uint64_t>& keys, const Visit& visit) {
  const auto count = static_cast<int>(keys.size());
  const auto starts_a_run = [&](int v) {
    return v == 0 || v == count || keys[v] != keys[v - 1] + 1;
  };
  std::vector<std::pair<std::uint64_t, int>> runs;
  for (int v = 0; v < count; ++v) {
    if (starts_a_run(v)) runs.emplace_back(keys[v], v);
  }
  std::sort(runs.begin(), runs.end());
  for (auto run : runs) {
    do {
      visit(run.second++);
    } while (!starts_a_run(run.second));
  }
}

}  // namespace

LocalGreedy::LocalGreedy(const Subgraph& graph, ColoringKind kind, int rank,
                         const std::vector<std::uint64_t>& keys, std::vector<int>& colors)
    : colors_(colors), waiting_(keys.size()) {
  const int count = graph.vertices.size();
  if (kind == ColoringKind::distance1) {
    link_neighbours(graph, keys);
    conflicts_ = {kind, count, pattern_of(looks_at_, count), {}};
  } else {
    link_nets(graph, keys);
    conflicts_ = {kind, count, pattern_of(graph.rows, count),
                  pattern_of(looks_at_, graph.rows.count())};
  }
  ready_.reserve(count);
  colored_.reserve(count);
  for (int v = count - 1; v >= 0; --v) {
    if (graph.owners[v] != rank) ++waiting_[v];
    if (waiting_[v] == 0) ready_.push_back(v);
  }
}

void LocalGreedy::link_neighbours(const Subgraph& graph, const std::vector<std::uint64_t>& keys) {
  const int count = graph.vertices.size();
  looks_at_ = collect(count, [&](const auto& add) {
    const auto add_edge = [&](int u, int v) {
      const bool is_earlier = keys[u] < keys[v];
      if (u != v && graph.owners[v] != no_owner) add(is_earlier ? v : u, is_earlier ? u : v);
    };
    for (int row = 0; row < graph.rows.count(); ++row)
      graph.rows.for_each(row, [&](int v) { add_edge(row, v); });
    for (const auto& [u, v] : graph.incoming_edges) add_edge(u, v);
  });
  followers_ = transposed(looks_at_, count);
  for (int v = 0; v < count; ++v) waiting_[v] = looks_at_.size(v);
}

/// A vertex need only wait for the one before it in each net, so the links are as many as the
/// entries.
void LocalGreedy::link_nets(const Subgraph& graph, const std::vector<std::uint64_t>& keys) {
  looks_at_ = transposed(graph.rows, graph.vertices.size());
  followers_ = {looks_at_.starts, std::vector<int>(looks_at_.items.size(), -1)};
  std::vector<int*> last_link(graph.rows.count());
  for_each_by_key(keys, [&](int v) {
    std::int64_t count = 0;
    const std::size_t begin = looks_at_.starts[v];
    for (std::size_t p = begin, end = looks_at_.starts[v + 1]; p < end; ++p) {
      // A net that holds the vertex twice is listed twice in a row.
      if (p > begin && looks_at_.items[p] == looks_at_.items[p - 1]) continue;
      int* link = std::exchange(last_link[looks_at_.items[p]], &followers_.items[p]);
      if (link == nullptr) continue;
      *link = v;
      ++count;
    }
    waiting_[v] = count;
  });
}

ColorBits* LocalGreedy::words(int word) {
  words_[word].resize(conflicts_.members.rows);
  return words_[word].data();
}

HighColors<int, std::size_t>& LocalGreedy::high_colors() {
  if (!high_colors_) high_colors_.emplace(conflicts_, colors_.data());
  return *high_colors_;
}

void LocalGreedy::release(int vertex) {
  followers_.for_each(vertex, [&](int follower) {
    if (follower >= 0 && --waiting_[follower] == 0) ready_.push_back(follower);
  });
}

void LocalGreedy::accept(int vertex, int color) {
  colors_[vertex] = color;
  release(vertex);
  if (conflicts_.kind == ColoringKind::distance1) return;
  if (color >= 64 * first_high_word) return high_colors().record(vertex, color);
  ColorBits* bits = words(color / 64);
  conflicts_.for_each_net(vertex, [&](Index net) { bits[net] |= ColorBits{1} << color % 64; });
}

const std::vector<int>& LocalGreedy::advance() {
  // Any order in which a vertex follows those that it waits for gives the same colors.
  colored_.clear();
  while (!ready_.empty()) {
    colored_.push_back(ready_.back());
    ready_.pop_back();
    release(colored_.back());
  }
  const auto count = static_cast<Index>(colored_.size());
  if (count == 0) return colored_;
  const Visits visits(conflicts_.vertices, colored_.data());
  if (conflicts_.kind == ColoringKind::distance1) {
    ColorByNeighbours<int, std::size_t, false>{conflicts_, visits, colors_.data()}.color(0, count);
    return colored_;
  }
  for (int word = 0; word < first_high_word; ++word) {
    if (!color_one_word(conflicts_, visits, {0, count}, 64 * word, words(word), colors_.data()))
      return colored_;
  }
  for (const int vertex : colored_) {
    if (colors_[vertex] < 0) colors_[vertex] = high_colors().take(vertex);
  }
  return colored_;
}

}  // namespace lockstep::mpi::detail
