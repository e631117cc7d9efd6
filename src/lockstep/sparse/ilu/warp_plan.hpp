// Lists each row's divisions and subtractions once, so that a GPU need not search for them in every
// factorization.
#pragma once

#include <lockstep/sparse/ilu/matches.hpp>

namespace lockstep::detail {

/// How many steps a lane holds while it waits, and how many cells it has in shared memory.
constexpr int steps_per_lane = 8;
constexpr int cells_per_lane = 8;
constexpr int max_shared_cells = cells_per_lane << whole_warp_shape;

struct WarpPlan {
  WarpTasks tasks;
  /// By position in L.
  const Index* step_starts = nullptr;
  const Step* steps = nullptr;
  /// The cell of each of A's entries, or -1.
  const int* input_cells = nullptr;
  /// Of all rows that are too long for shared memory.
  Index spilled_cells = 0;
};

template <class Exec>
struct OwnedWarpPlan : WarpPlan {
  Slab<Exec> storage[2];
};

#ifdef KOKKOS_ENABLE_CUDA
/// Sets everything but the tasks. `scratch` ends with the lanes that each position asks for.
template <class Exec>
LOCKSTEP_LAUNCHER void list_steps(const Exec& exec, FactorLayout layout, Rows input,
                                  Rows lower_rows, Index* scratch, OwnedWarpPlan<Exec>& plan) {
  const Index size = lower_rows.rows;
  const Index entries = lower_rows.capacity;
  Index* starts = scratch;
  launch_listing(exec, "lockstep::Ilu::count_steps", ListSteps{layout, entries, starts, nullptr});
  fill<Exec, Index>(exec, "lockstep::Ilu::clear", starts + entries, 1, 0);
  counts_to_offsets(exec, "lockstep::Ilu::scan_steps", starts, entries + 1);

  Index* row_starts = nullptr;
  Step* steps = nullptr;
  int* input_cells = nullptr;
  plan.storage[0] = allocate_slab(exec, "lockstep::Ilu::steps",
                                  {{row_starts, size + 1},
                                   {steps, read_on_host(exec, starts + entries)},
                                   {input_cells, input.capacity}});
  launch_listing(exec, "lockstep::Ilu::write_steps", ListSteps{layout, entries, starts, steps});
  for_each_entry(
      exec, "lockstep::Ilu::find_cells", input, KOKKOS_LAMBDA(Index original, Index p) {
        input_cells[p] = -1;
        if (input.entries[p] == input.rows) return;
        const Index column = layout.lower.labels.to_new(input.entries[p]);
        const RowPlace place =
            layout.place(layout.lower.position_of(layout.lower.labels.to_new(original)));
        input_cells[p] = static_cast<int>(
            column < place.row
                ? first_not_below(layout.lower_columns + place.lower_begin, 0, place.pivot, column)
                : place.pivot + first_not_below(layout.upper_columns + place.upper_begin, 0,
                                                place.size - place.pivot, column));
      });
  auto* lanes = reinterpret_cast<int*>(starts + entries + 1);
  // A few lanes a row poll neighbouring entries together, and more if there are lanes to spare.
  const int few = size < 512 * layout.lower.depth ? 8 : 4;
  plan.spilled_cells = sum_of(
      exec, "lockstep::Ilu::count_lanes", size, KOKKOS_LAMBDA(Index position) {
        const Index first = starts[lower_rows.begin(position)];
        const Index last = starts[lower_rows.end(position)];
        row_starts[position] = first;
        if (position == size - 1) row_starts[size] = last;
        const int cells = layout.place(position).size;
        const Index for_steps = larger<Index>(few, divide_up<Index>(last - first, steps_per_lane));
        lanes[position] = static_cast<int>(
            smaller<Index>(32, larger<Index>(for_steps, divide_up(cells, int{cells_per_lane}))));
        return cells > max_shared_cells ? cells : 0;
      });
  plan.step_starts = row_starts;
  plan.steps = steps;
  plan.input_cells = input_cells;
}

/// It also makes the triangles' own tasks. Blocks.
template <class Exec>
LOCKSTEP_LAUNCHER OwnedWarpPlan<Exec> plan_for_warps(const Exec& exec, FactorLayout layout,
                                                     Rows input, TriangleLayout& lower,
                                                     TriangleLayout& upper, Index* scratch) {
  OwnedWarpPlan<Exec> plan;
  list_steps(exec, layout, input, lower.stored_rows(), scratch, plan);
  std::vector<TaskRequest> requests = lower.task_requests();
  for (const TaskRequest& request : upper.task_requests()) requests.push_back(request);
  requests.push_back({lower.levels, lower.plain,
                      reinterpret_cast<const int*>(scratch + lower.entries + 1), &plan.tasks});
  plan.storage[1] = make_warp_tasks(exec, requests);
  // What a factorization can poll of a row is its pivot.
  auto* tasks = const_cast<WarpTask*>(plan.tasks.data);
  for_each_index(
      exec, "lockstep::Ilu::gates", plan.tasks.count, KOKKOS_LAMBDA(Index i) {
        if (tasks[i].gate >= 0) tasks[i].gate = layout.place(tasks[i].gate).upper_begin;
      });
  return plan;
}
#endif

}  // namespace lockstep::detail
