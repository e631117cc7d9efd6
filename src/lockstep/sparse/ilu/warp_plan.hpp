// Lists each row's divisions and subtractions once, so that a GPU need not search for them in every
// factorization.
#pragma once

#include <lockstep/sparse/ilu/row.hpp>

namespace lockstep::detail {

/// One operation on a cell, with one entry of U.
class Step {
 public:
  static constexpr Index max_cells = Index{1} << 26;
  /// A source with more matches is searched each time, which keeps the list in proportion to L.
  static constexpr int max_matches = 96;

  enum Kind : std::uint8_t { none, subtract, divide, divide_and_search };

  Step() = default;
  LOCKSTEP_INLINE Step(Kind kind, int cell, Index entry)
      : bits_(static_cast<std::uint64_t>(entry) << 28 | static_cast<unsigned>(cell) << 2 | kind) {}

  LOCKSTEP_INLINE Kind kind() const { return static_cast<Kind>(bits_ & 3); }
  LOCKSTEP_INLINE int cell() const { return static_cast<int>(bits_ >> 2 & (max_cells - 1)); }
  LOCKSTEP_INLINE Index entry() const { return static_cast<Index>(bits_ >> 28); }

 private:
  std::uint64_t bits_ = 0;
};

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

/// Finds the columns that a row shares with one of its sources.
class Matches {
 public:
  LOCKSTEP_INLINE Matches(const FactorLayout& layout, Index position, Index lower_entry)
      : layout_(layout),
        place_(layout.place(position)),
        source_(layout.source(lower_entry)),
        k_(static_cast<int>(lower_entry - place_.lower_begin)) {}

  /// Stops after one more than `max_matches`. If `steps` is not null, it writes them there.
  LOCKSTEP_INLINE int find(Step* steps) const {
    Cursor cursor{source_.begin + 1, 0, steps};
    merge(layout_.lower_columns + place_.lower_begin, k_ + 1, place_.pivot, 0, cursor);
    merge(layout_.upper_columns + place_.upper_begin, 0, place_.size - place_.pivot, place_.pivot,
          cursor);
    return cursor.found;
  }

  LOCKSTEP_INLINE Step division(bool listed) const {
    return {listed ? Step::divide : Step::divide_and_search, k_, source_.begin};
  }

 private:
  struct Cursor {
    Index q;
    int found;
    Step* steps;
  };

  LOCKSTEP_INLINE void merge(const int* columns, int t, int end, int first_cell, Cursor& at) const {
    const int* above = layout_.upper_columns;
    const bool skips_in_row = dwarfs(end - t, source_.end - at.q);
    const bool skips_in_source = dwarfs(source_.end - at.q, end - t);
    for (; t < end && at.q < source_.end && at.found <= Step::max_matches; ++at.q) {
      if (skips_in_source) at.q = first_not_below(above, at.q, source_.end - 1, columns[t]);
      const int column = above[at.q];
      if (skips_in_row) t = static_cast<int>(first_not_below(columns, t, end, column));
      while (t < end && columns[t] < column) ++t;
      // The next stretch of the row may still have this column.
      if (t == end) return;
      if (columns[t] != column) continue;
      if (at.steps != nullptr) at.steps[at.found] = {Step::subtract, first_cell + t, at.q};
      ++at.found;
      ++t;
    }
  }

  const FactorLayout& layout_;
  RowPlace place_;
  Span source_;
  int k_;
};

/// Sets everything but the tasks. `scratch` ends with the lanes that each position asks for.
template <class Exec>
void list_steps(const Exec& exec, FactorLayout layout, Rows input, Rows lower_rows, Index* scratch,
                OwnedWarpPlan<Exec>& plan) {
  const Index size = lower_rows.rows;
  const Index entries = lower_rows.capacity;
  Index* starts = scratch;
  for_each_entry(
      exec, "lockstep::Ilu::count_steps", lower_rows, KOKKOS_LAMBDA(Index position, Index e) {
        const int found = Matches(layout, position, e).find(nullptr);
        starts[e] = found <= Step::max_matches ? 1 + found : 1;
      });
  fill<Exec, Index>(exec, "lockstep::Ilu::clear", starts + entries, 1, 0);
  counts_to_offsets(exec, "lockstep::Ilu::scan_steps", starts, entries + 1);

  Index* row_starts = nullptr;
  Step* steps = nullptr;
  int* input_cells = nullptr;
  plan.storage[0] = allocate_slab(exec, "lockstep::Ilu::steps",
                                  {{row_starts, size + 1},
                                   {steps, read_on_host(exec, starts + entries)},
                                   {input_cells, input.capacity}});
  for_each_entry(
      exec, "lockstep::Ilu::write_steps", lower_rows, KOKKOS_LAMBDA(Index position, Index e) {
        const Matches matches(layout, position, e);
        Step* first = steps + starts[e];
        const bool listed =
            matches.find(starts[e + 1] - starts[e] > 1 ? first + 1 : nullptr) <= Step::max_matches;
        *first = matches.division(listed);
      });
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
  const int few = tuning("LS_FMIN", 4);
  plan.spilled_cells = sum_of(
      exec, "lockstep::Ilu::count_lanes", size, KOKKOS_LAMBDA(Index position) {
        const Index first = starts[lower_rows.begin(position)];
        const Index last = starts[lower_rows.end(position)];
        row_starts[position] = first;
        if (position == size - 1) row_starts[size] = last;
        const int cells = layout.place(position).size;
        // A few lanes a row poll neighbouring entries together.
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
OwnedWarpPlan<Exec> plan_for_warps(const Exec& exec, FactorLayout layout, Rows input,
                                   TriangleLayout& lower, TriangleLayout& upper, Index* scratch) {
  OwnedWarpPlan<Exec> plan;
  list_steps(exec, layout, input, lower.stored_rows(), scratch, plan);
  std::vector<TaskRequest> requests = lower.task_requests();
  for (const TaskRequest& request : upper.task_requests()) requests.push_back(request);
  requests.push_back({lower.levels, lower.plain,
                      reinterpret_cast<const int*>(scratch + lower.entries + 1), &plan.tasks,
                      int(tuning("LS_FGATE", 3))});
  plan.storage[1] = make_warp_tasks(exec, requests);
  // What a factorization can poll of a row is its pivot.
  auto* tasks = const_cast<WarpTask*>(plan.tasks.data);
  for_each_index(
      exec, "lockstep::Ilu::gates", plan.tasks.count, KOKKOS_LAMBDA(Index i) {
        if (tasks[i].gate >= 0) tasks[i].gate = layout.place(tasks[i].gate).upper_begin;
      });
  return plan;
}

}  // namespace lockstep::detail
