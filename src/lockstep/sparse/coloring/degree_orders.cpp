#include <lockstep/sparse/coloring/degree_orders.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace lockstep::detail {
namespace {

/// A larger net keeps its share of its members' degrees, since each removal would cost its size.
constexpr Index largest_tracked_net = 256;

/// For each vertex, its nets that are tracked.
ListsOf<Index> tracked_nets(const Lists& nets, Index vertices) {
  return collect<Index>(vertices, [&](const auto& add) {
    for (Index net = 0; net < nets.count(); ++net) {
      if (nets.size(net) <= largest_tracked_net)
        nets.for_each(net, [&](int vertex) { add(vertex, net); });
    }
  });
}

/// The remaining vertices, with the lowest degree on top, and of equal ones the highest number.
class Remaining {
 public:
  explicit Remaining(const std::vector<Index>& degrees) : places_(degrees.size()) {
    for (int vertex = 0; vertex < static_cast<int>(degrees.size()); ++vertex) {
      heap_.emplace_back();
      rise(vertex, {degrees[vertex], -vertex});
    }
  }

  void lower_degree(int vertex) {
    const int place = places_[vertex];
    if (place >= 0) rise(place, {heap_[place].first - 1, -vertex});
  }

  int remove_top() {
    const int top = -heap_.front().second;
    const Key last = heap_.back();
    heap_.pop_back();
    const auto size = static_cast<Index>(heap_.size());
    Index hole = 0;
    for (Index child = 1; child < size; hole = child, child = 2 * hole + 1) {
      if (child + 1 < size && heap_[child + 1] < heap_[child]) ++child;
      put(hole, heap_[child]);
    }
    if (size > 0) rise(hole, last);
    places_[top] = -1;
    return top;
  }

 private:
  using Key = std::pair<Index, int>;

  void put(Index place, Key key) {
    heap_[place] = key;
    places_[-key.second] = static_cast<int>(place);
  }

  void rise(Index place, Key key) {
    for (; place > 0 && key < heap_[(place - 1) / 2]; place = (place - 1) / 2)
      put(place, heap_[(place - 1) / 2]);
    put(place, key);
  }

  std::vector<Key> heap_;
  std::vector<int> places_;
};

}  // namespace

void close_list(Lists& lists) {
  auto& [starts, items] = lists;
  const auto first = items.begin() + static_cast<Index>(starts.back());
  if (!std::is_sorted(first, items.end())) std::sort(first, items.end());
  items.erase(std::unique(first, items.end()), items.end());
  starts.push_back(items.size());
}

std::vector<int> order_by_degree(const Lists& lists, bool are_neighbours, Index vertices,
                                 VertexOrder order) {
  std::vector<Index> degrees(vertices);
  for (Index i = 0; i < lists.count(); ++i)
    lists.for_each(i,
                   [&](int vertex) { degrees[vertex] += are_neighbours ? 1 : lists.size(i) - 1; });
  std::vector<int> result(vertices);
  if (order == VertexOrder::largest_first) {
    std::iota(result.begin(), result.end(), 0);
    std::stable_sort(result.begin(), result.end(),
                     [&](int a, int b) { return degrees[a] > degrees[b]; });
    return result;
  }

  const Lists none;
  const auto nets = tracked_nets(are_neighbours ? none : lists, vertices);
  Remaining remaining(degrees);
  const auto lower = [&](int vertex) { remaining.lower_degree(vertex); };
  for (Index place = vertices - 1; place >= 0; --place) {
    const int vertex = result[place] = remaining.remove_top();
    if (are_neighbours) lists.for_each(vertex, lower);
    nets.for_each(vertex, [&](Index net) { lists.for_each(net, lower); });
  }
  return result;
}

}  // namespace lockstep::detail
