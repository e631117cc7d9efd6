// Chooses a schedule for greedy coloring. All give the sequential result.
#pragma once

#include <utility>
#include <vector>

#include <lockstep/core/transfer.hpp>
#include <lockstep/sparse/coloring/by_nets.hpp>
#include <lockstep/sparse/coloring/by_warps.hpp>
#include <lockstep/sparse/coloring/degree_orders.hpp>
#include <lockstep/sparse/sort.hpp>

namespace lockstep::detail {

/// On a GPU each vertex looks at all members of its nets, and the members of a net go one after
/// another. With large nets in a small graph, or in natural order, one host thread is done sooner,
/// copies included.
template <class Exec, class Ordinal, class Offset>
bool suits_a_gpu(const Exec& exec, const Conflicts<Ordinal, Offset>& graph, Visits visits) {
  if (graph.kind == ColoringKind::distance1) return true;
  if (visits.is_natural()) return false;
  const Index entries = graph.members.capacity;
  const Index mean = entries / larger<Index>(graph.members.rows, 1);
  return mean < 256 && entries > 5000 * mean * mean && longest_row(exec, graph.members) <= 256;
}

/// Calls color(graph, colors) with both in host memory, and returns its result.
template <class Exec, class Ordinal, class Offset, class Color>
int on_one_host_thread(const Exec& exec, Conflicts<Ordinal, Offset> graph, int* colors,
                       const Color& color) {
  if constexpr (is_host<Exec>) {
    exec.fence();
    const KernelAnnouncement announcement(exec, "lockstep::color::greedy");
    return color(graph, colors);
  } else {
    const auto copy = [&](Pattern<Ordinal, Offset>& a) {
      auto arrays = std::pair(download(exec, a.row_map, a.rows == 0 ? 0 : a.rows + 1),
                              download(exec, a.entries, a.capacity));
      a.row_map = arrays.first.data();
      a.entries = arrays.second.data();
      return arrays;
    };
    const bool is_one_pattern = graph.members.row_map == graph.nets_of.row_map;
    const auto members = copy(graph.members);
    if (is_one_pattern) graph.nets_of = graph.members;
    const auto nets_of = is_one_pattern ? decltype(members){} : copy(graph.nets_of);
    std::vector<int> result(graph.vertices);
    const int count = color(graph, result.data());
    upload(exec, result, colors);
    return count;
  }
}

/// Returns the number of colors, or 0 where one host thread should do it.
template <class Exec, class Ordinal, class Offset>
int color_in_parallel(const Exec& exec, const Conflicts<Ordinal, Offset>& graph, Visits visits,
                      int* colors) {
  if constexpr (is_host<Exec>) {
    const Index workers = worker_count(exec, graph.vertices + graph.members.capacity, 8192);
    if (workers == 1 || visits.is_natural()) return 0;
    if (graph.kind == ColoringKind::distance1)
      return color_neighbours_on_threads(exec, graph, visits, workers, colors);
    if (visits.listed() == nullptr)
      return color_nets_on_threads(exec, graph, visits, workers, colors);
#ifdef KOKKOS_ENABLE_CUDA
  } else if constexpr (is_cuda<Exec>) {
    if (suits_a_gpu(exec, graph, visits)) return color_on_warps(exec, graph, visits, colors);
#endif
  }
  return 0;
}

/// Lists the vertices by color, ascending or descending. `starts` has count + 1 elements. Blocks.
template <class Exec>
LOCKSTEP_LAUNCHER void list_by_color(const Exec& exec, const int* colors, Index vertices, int count,
                                     bool descending, std::size_t* starts, int* listed) {
  const auto spare = allocate<int>(exec, "lockstep::color::spare", is_host<Exec> ? 0 : vertices);
  group_by_key(
      exec, vertices,
      KOKKOS_LAMBDA(Index vertex) {
        return descending ? count - 1 - colors[vertex] : colors[vertex];
      },
      count, starts, listed, spare.data());
  exec.fence();
}

template <class Exec, class Ordinal, class Offset>
int color_conflicts(const Exec& exec, const Conflicts<Ordinal, Offset>& graph, ColorOptions options,
                    int* colors) {
  const Index size = graph.vertices;
  const auto color_in = [&](Visits visits) {
    const int found = color_in_parallel(exec, graph, visits, colors);
    if (found > 0) return found;
    std::vector<int> listed;
    if (!is_host<Exec> && visits.listed() != nullptr) {
      listed = download(exec, visits.listed(), size);
      visits = Visits(size, listed.data());
    }
    return on_one_host_thread(exec, graph, colors, [&](const auto& on_host, int* result) {
      return color_in_sequence(on_host, visits, result);
    });
  };

  int count = 0;
  if (options.order == VertexOrder::scattered_blocks || options.order == VertexOrder::natural) {
    count = color_in(options.order == VertexOrder::natural ? Visits(size)
                                                           : Visits::scattered_blocks(size));
  } else {
    count = on_one_host_thread(exec, graph, colors, [&](const auto& on_host, int* result) {
      const std::vector<int> listed = order_by_degree(on_host, options.order);
      return color_in_sequence(on_host, Visits(size, listed.data()), result);
    });
  }
  for (int pass = 0; pass < options.recolor_passes; ++pass) {
    const auto listed = allocate<int>(exec, "lockstep::color::order", size);
    const auto starts = allocate<std::size_t>(exec, "lockstep::color::starts", count + 1);
    list_by_color(exec, colors, size, count, true, starts.data(), listed.data());
    count = color_in(Visits(size, listed.data()));
  }
  return count;
}

/// Colors a valid pattern, and returns the number of colors. Blocks.
template <class Exec, class Ordinal, class Offset>
int color_greedily(const Exec& exec, Pattern<Ordinal, Offset> a, ColoringKind kind,
                   ColorOptions options, int* colors) {
  if (colored_count(a, kind) == 0) return 0;
  return with_conflicts(exec, a, kind, options.symmetric, [&](const auto& graph) {
    return color_conflicts(exec, graph, options, colors);
  });
}

}  // namespace lockstep::detail
