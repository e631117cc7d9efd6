// Sorts items into buckets by counting them, and then placing them.
#pragma once

#include <lockstep/core/scan.hpp>
#include <lockstep/sparse/entries.hpp>

namespace lockstep::detail {

/// Counters that are atomic unless one thread has them to itself.
template <class T>
struct Cursors {
  T* data;
  bool shared;

  LOCKSTEP_INLINE Index next(Index i) const {
    return static_cast<Index>(shared ? fetch_add<T>(data + i, 1) : data[i]++);
  }
};

/// For use in `for_each_entry` over `a`.
template <class Exec, class Offset, class Rows>
Cursors<Offset> cursors_for(const Exec& exec, const Rows& a, Offset* data) {
  return {data, !is_host<Exec> || entry_workers(exec, a) > 1};
}

template <class Offset, class Bucket, class Place, bool Places>
struct BucketStep {
  Cursors<Offset> cursors;
  Bucket bucket;
  Place place;

  template <class... Item>
  LOCKSTEP_INLINE void operator()(Item... item) const {
    [[maybe_unused]] const Index at = cursors.next(bucket(item...));
    if constexpr (Places) place(at, item...);
  }
};

/// each(step) calls step(item...) for all items. Each gets a place in its bucket(item...), and
/// place(at, item...) is told which. `starts` gets buckets + 1 offsets.
template <class Exec, class Offset, class Each, class Bucket, class Place>
void fill_buckets(const Exec& exec, const char* label, Index buckets, Cursors<Offset> starts,
                  const Each& each, const Bucket& bucket, const Place& place) {
  fill(exec, label, starts.data, buckets + 1, Offset{0});
  // A bucket's cursor is the next one's start, which it ends as.
  const Cursors<Offset> cursors{starts.data + 1, starts.shared};
  each(BucketStep<Offset, Bucket, Place, false>{cursors, bucket, place});
  counts_to_offsets(exec, label, cursors.data, buckets);
  each(BucketStep<Offset, Bucket, Place, true>{cursors, bucket, place});
}

/// The items are the (row, p) of a's entries. The order within a bucket is not defined.
template <class Exec, class Rows, class Offset, class Bucket, class Place>
void bucket_entries(const Exec& exec, const Rows& a, Index buckets, Offset* starts,
                    const Bucket& bucket, const Place& place) {
  const char* label = "lockstep::transpose";
  const auto each = [&](const auto& step) { for_each_entry(exec, label, a, step); };
  fill_buckets(exec, label, buckets, cursors_for(exec, a, starts), each, bucket, place);
}

}  // namespace lockstep::detail
