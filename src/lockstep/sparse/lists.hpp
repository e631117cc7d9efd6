// Lists on the host, stored end to end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace lockstep::detail {

/// List i is items[starts[i]] to items[starts[i + 1] - 1].
template <class Item>
struct ListsOf {
  std::vector<std::size_t> starts{0};
  std::vector<Item> items;

  std::int64_t count() const { return static_cast<std::int64_t>(starts.size()) - 1; }
  std::int64_t size(std::int64_t i) const {
    return static_cast<std::int64_t>(starts[i + 1] - starts[i]);
  }

  template <class Visit>
  void for_each(std::int64_t i, const Visit& visit) const {
    for (std::size_t p = starts[i], end = starts[i + 1]; p < end; ++p) visit(items[p]);
  }
};

using Lists = ListsOf<int>;

/// for_each_pair(add) calls add(list, item) for all that the lists are to hold, the same way twice.
/// Each list keeps that order.
template <class Item = int, class ForEachPair>
ListsOf<Item> collect(std::int64_t count, const ForEachPair& for_each_pair) {
  ListsOf<Item> lists;
  lists.starts.assign(count + 2, 0);
  std::size_t* cursors = lists.starts.data() + 1;
  for_each_pair([=](std::int64_t list, const Item& /*item*/) { ++cursors[list + 1]; });
  std::partial_sum(lists.starts.begin(), lists.starts.end(), lists.starts.begin());
  lists.items.resize(lists.starts.back());
  Item* items = lists.items.data();
  for_each_pair([=](std::int64_t list, const Item& item) { items[cursors[list]++] = item; });
  lists.starts.pop_back();
  return lists;
}

}  // namespace lockstep::detail
