// Deals the rows of each level to CUDA warps. Up to 32 neighbours in a level make a window, whose
// rows all get as many lanes as the neediest asks for.
#pragma once

#include <numeric>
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

#ifdef KOKKOS_ENABLE_CUDA
constexpr int max_requests = 5;

struct TaskCounts {
  Index of[max_requests];
};

/// Counts the tasks of all requests' windows in one launch, and writes them in another.
struct TaskMaker {
  static constexpr int threads = 128;
  static constexpr int min_resident_blocks = 8;

  TaskRequest requests[max_requests];
  /// Where each request's windows or tasks end, with all laid end to end.
  Index ends[max_requests];
  Index all_windows;
  Window* windows;
  Index* starts;
  TaskCounts* counts;
  /// Null while counting.
  WarpTask* tasks;

  void launch(const Kokkos::Cuda& exec, const char* label, const TaskCounts& items) {
    std::partial_sum(items.of, items.of + max_requests, ends);
    launch_blocks(exec, label, divide_up<Index>(ends[max_requests - 1], threads), 0, *this);
  }

  LOCKSTEP_DEVICE_INLINE void operator()() const {
    const Index i = Block::rank() * threads + Block::thread();
    if (i >= ends[max_requests - 1]) return;
    int r = 0;
    while (i >= ends[r]) ++r;
    if (tasks != nullptr) return write(requests[r].sweep, i);
    windows[i] = requests[r].window(i - (r == 0 ? 0 : ends[r - 1]));
    starts[i] = windows[i].tasks();
    fetch_add(counts->of + r, starts[i]);
  }

  LOCKSTEP_DEVICE_INLINE void write(const Sweep& sweep, Index i) const {
    const Index number = first_not_below(starts, 0, all_windows, i + 1) - 1;
    const Window window = windows[number];
    const int skipped = static_cast<int>(i - starts[number]) * window.rows_per_task();
    const Index position = window.first + skipped;
    // Many lanes need longer to get ready.
    tasks[i] = {sweep.ancestor(position, 3 + (1 << window.shape) / 8), static_cast<int>(position),
                static_cast<std::int16_t>(smaller(window.rows_per_task(), window.rows - skipped)),
                static_cast<std::int16_t>(window.shape)};
  }
};

/// Sets each request's result, which lives in the returned storage. Blocks.
template <class Exec>
Slab<Exec> make_warp_tasks(const Exec& exec, const std::vector<TaskRequest>& requests) {
  TaskMaker maker{};
  TaskCounts windows{};
  for (std::size_t r = 0; r < requests.size(); ++r) {
    maker.requests[r] = requests[r];
    maker.all_windows += windows.of[r] = requests[r].windows();
  }
  const auto scratch = borrow_slab(
      exec, "lockstep::warp_tasks::windows",
      {{maker.windows, maker.all_windows}, {maker.starts, maker.all_windows}, {maker.counts, 1}});
  fill(exec, "lockstep::warp_tasks::clear", maker.counts, 1, TaskCounts{});
  maker.launch(exec, "lockstep::warp_tasks::count", windows);
  counts_to_offsets(exec, "lockstep::warp_tasks::scan", maker.starts, maker.all_windows);
  const TaskCounts known = read_on_host(exec, maker.counts);

  const auto storage =
      allocate_slab(exec, "lockstep::warp_tasks",
                    {{maker.tasks, std::accumulate(known.of, known.of + max_requests, Index{0})}});
  maker.launch(exec, "lockstep::warp_tasks::write", known);
  for (std::size_t r = 0; r < requests.size(); ++r)
    *requests[r].result = {maker.tasks + maker.ends[r] - known.of[r], known.of[r]};
  exec.fence();
  return storage;
}
#endif

}  // namespace lockstep::detail
