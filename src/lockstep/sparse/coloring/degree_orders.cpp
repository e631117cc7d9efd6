#include <lockstep/sparse/coloring/degree_orders.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace lockstep::detail {
namespace {

/// A larger net keeps its share of its members' degrees, since each removal would cost its size.
constexpr Index largest_tracked_net = 256;

template <class Visit>
void for_each_item(const Lists& lists, Index i, const Visit& visit) {
  for (std::size_t p = lists.starts[i]; p < lists.starts[i + 1]; ++p) visit(lists.items[p]);
}

/// For each vertex, its nets that are tracked.
std::pair<std::vector<std::size_t>, std::vector<Index>> tracked_nets(const Lists& nets,
                                                                     Index vertices) {
  const auto for_each_membership = [&](const auto& visit) {
    for (Index net = 0; net < nets.count(); ++net) {
      if (nets.size(net) <= largest_tracked_net)
        for_each_item(nets, net, [&](int vertex) { visit(net, vertex); });
    }
  };
  std::vector<std::size_t> starts(vertices + 1);
  for_each_membership([&](Index /*net*/, int vertex) { ++starts[vertex]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Index> items(starts.back());
  for_each_membership([&](Index net, int vertex) { items[--starts[vertex]] = net; });
  return {std::move(starts), std::move(items)};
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

void Lists::close() {
  const auto first = items.begin() + static_cast<Index>(starts.back());
  if (!std::is_sorted(first, items.end())) std::sort(first, items.end());
  items.erase(std::unique(first, items.end()), items.end());
  starts.push_back(items.size());
}

std::vector<int> order_by_degree(const Lists& lists, bool are_neighbours, Index vertices,
                                 VertexOrder order) {
  std::vector<Index> degrees(vertices);
  for (Index i = 0; i < lists.count(); ++i)
    for_each_item(lists, i,
                  [&](int vertex) { degrees[vertex] += are_neighbours ? 1 : lists.size(i) - 1; });
  std::vector<int> result(vertices);
  if (order == VertexOrder::largest_first) {
    std::iota(result.begin(), result.end(), 0);
    std::stable_sort(result.begin(), result.end(),
                     [&](int a, int b) { return degrees[a] > degrees[b]; });
    return result;
  }

  const Lists none;
  const auto [starts, nets] = tracked_nets(are_neighbours ? none : lists, vertices);
  Remaining remaining(degrees);
  const auto lower = [&](int vertex) { remaining.lower_degree(vertex); };
  for (Index place = vertices - 1; place >= 0; --place) {
    const int vertex = result[place] = remaining.remove_top();
    if (are_neighbours) for_each_item(lists, vertex, lower);
    for (std::size_t p = starts[vertex]; p < starts[vertex + 1]; ++p)
      for_each_item(lists, nets[p], lower);
  }
  return result;
}

}  // namespace lockstep::detail
