// Deals the rows of each level to CUDA warps. Up to 32 neighbours in a level make a window, whose
// rows all get as many lanes as the neediest asks for.
#pragma once

#include <vector>

#include <lockstep/sparse/triangular/sweep.hpp>

namespace lockstep::detail {

constexpr int whole_warp_shape = 5;
/// How many entries of a row one lane of a solve holds while it waits.
constexpr int terms_per_lane = 4;

struct Window {
  Index first;
  int rows;
  int shape;

  LOCKSTEP_INLINE int rows_per_task() const { return 32 >> shape; }
  LOCKSTEP_INLINE int tasks() const { return divide_up(rows, rows_per_task()); }
};

struct TaskRequest {
  Segments levels;
  Sweep sweep;
  /// The lanes that each position asks for, or null for those of a solve.
  const int* lanes;
  WarpTasks* result;

  /// Level l's windows are numbered from l + begin(l) / 32, so some numbers have no rows.
  Index windows() const { return levels.rows + levels.capacity / 32; }

  LOCKSTEP_INLINE Window window(Index number) const {
    Index level = 0;
    for (Index beyond = levels.rows; beyond - level > 1;) {
      const Index middle = (level + beyond) / 2;
      (middle + levels.begin(middle) / 32 <= number ? level : beyond) = middle;
    }
    const Index first = levels.begin(level) + 32 * (number - level - levels.begin(level) / 32);
    const Index rows = larger<Index>(0, smaller<Index>(32, levels.end(level) - first));
    int most = 1;
    for (Index p = first; p < first + rows; ++p) {
      most = larger(
          most, lanes != nullptr ? lanes[p] : divide_up(sweep.terms(p).count, int{terms_per_lane}));
    }
    int shape = 0;
    while (shape < whole_warp_shape && 1 << shape < most) ++shape;
    return {first, static_cast<int>(rows), shape};
  }
};

struct TaskCounts {
  static constexpr int max_requests = 5;
  Index of[max_requests];
};

/// Sets each request's result, which lives in the returned storage. Blocks.
template <class Exec>
LOCKSTEP_LAUNCHER Slab<Exec> make_warp_tasks(const Exec& exec,
                                             const std::vector<TaskRequest>& requests) {
  Index all_windows = 0;
  for (const TaskRequest& request : requests) all_windows += request.windows();
  Window* windows = nullptr;
  Index* starts = nullptr;
  TaskCounts* counts = nullptr;
  const auto scratch = borrow_slab(exec, "lockstep::warp_tasks::windows",
                                   {{windows, all_windows}, {starts, all_windows}, {counts, 1}});
  fill(exec, "lockstep::warp_tasks::clear", counts, 1, TaskCounts{});
  Index* total = counts->of;
  Index first = 0;
  for (const TaskRequest& request : requests) {
    for_each_index(
        exec, "lockstep::warp_tasks::count", request.windows(), KOKKOS_LAMBDA(Index number) {
          windows[first + number] = request.window(number);
          starts[first + number] = windows[first + number].tasks();
          fetch_add(total, starts[first + number]);
        });
    first += request.windows();
    ++total;
  }
  counts_to_offsets(exec, "lockstep::warp_tasks::scan", starts, all_windows);
  const TaskCounts known = read_on_host(exec, counts);

  Index all_tasks = 0;
  for (const Index count : known.of) all_tasks += count;
  WarpTask* tasks = nullptr;
  const auto storage = allocate_slab(exec, "lockstep::warp_tasks", {{tasks, all_tasks}});
  first = 0;
  for (std::size_t r = 0; r < requests.size(); first += known.of[r++]) {
    const Sweep sweep = requests[r].sweep;

    *requests[r].result = {tasks + first, known.of[r]};
    for_each_index(
        exec, "lockstep::warp_tasks::write", known.of[r], KOKKOS_LAMBDA(Index i) {
          const Index number = first_not_below(starts, 0, all_windows, first + i + 1) - 1;
          const Window window = windows[number];
          const int skipped = static_cast<int>(first + i - starts[number]) * window.rows_per_task();
          const Index position = window.first + skipped;
          // Many lanes need longer to get ready.
          tasks[first + i] = {
              sweep.ancestor(position, 3 + (1 << window.shape) / 8), static_cast<int>(position),
              static_cast<std::int16_t>(smaller(window.rows_per_task(), window.rows - skipped)),
              static_cast<std::int16_t>(window.shape)};
        });
  }
  exec.fence();
  return storage;
}

}  // namespace lockstep::detail
