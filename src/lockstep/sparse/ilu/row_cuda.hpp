// The factorization for CUDA warps. The lanes of a row load many steps and their operands before
// they wait for any, so that little is left to do afterwards.
#pragma once

#include <lockstep/sparse/ilu/warp_plan.hpp>

#ifdef KOKKOS_ENABLE_CUDA
namespace lockstep::detail {

template <class T>
struct FactorByWarps : FactorRows<T> {
  using N = Number<T>;
  static constexpr int warps_per_block = 4;
  /// More would spill registers.
  static constexpr int resident_warps = 16;
  static constexpr std::size_t shared_bytes_per_warp = max_shared_cells * sizeof(N);

  WarpPlan plan;
  N* spill;
  Index* spilled;

  LOCKSTEP_DEVICE_INLINE void operator()(Index i) const {
    const WarpTask task = plan.tasks.data[i];
    const WarpGroup group{Block::lane() & ((1 << task.shape) - 1), 1 << task.shape};
    const bool has_row = Block::lane() >> task.shape < task.rows;
    const int position = task.first_position + (has_row ? Block::lane() >> task.shape : 0);
    const Step* end = plan.steps + plan.step_starts[position + 1];
    const Index count = has_row ? plan.step_starts[position + 1] - plan.step_starts[position] : 0;
    RowPlace place = this->place(position);
    if (!has_row) place.pivot = place.size = 0;
    // A cache line holds 16.
    for (Index back = 1 + 16 * group.member; back <= smaller<Index>(count, 4096);
         back += 16 * group.lanes)
      prefetch(end - back);

    N* cells = Block::shared<N>() + (Block::thread() - group.member) * cells_per_lane;
    if (place.size > max_shared_cells) {
      const Index first = group.member == 0 ? fetch_add<Index>(spilled, place.size) : 0;
      cells = spill + group.broadcast(first, 0);
    }
    const N sum = this->load(group, place, cells, [&](Index p) { return plan.input_cells[p]; });

    // The last round ends with the last steps, whose operands tend to be the latest.
    const int span = steps_per_lane << task.shape;
    const Index most =
        group.lanes == warp_size ? count : max_in_group<warp_size>(static_cast<int>(count));
    N multiplier{};
    for (Index left = (most + span - 1) & -span; left > 0; left -= span) {
      const auto absent = static_cast<int>(larger<Index>(left - count, 0));
      const auto unused = static_cast<int>(larger<Index>(left - most, 0)) >> task.shape;
      run_round(group, position, cells, end - left, absent, unused, left == span ? task.gate : -1,
                multiplier);
    }
    this->store(group, place, cells, sum);
    group.barrier();
  }

 private:
  /// The first `absent` steps are not this row's, and the first `unused` slots no row's.
  LOCKSTEP_DEVICE_INLINE void run_round(WarpGroup group, int position, N* cells, const Step* first,
                                        int absent, int unused, Index gate, N& multiplier) const {
    Step steps[steps_per_lane];
    N seen[steps_per_lane];
    LOCKSTEP_UNROLL
    for (int k = 0; k < steps_per_lane; ++k) {
      const int s = (unused + k) * group.lanes + group.member;
      if (s >= absent && unused + k < steps_per_lane) steps[k] = first[s];
    }
    if (gate >= 0) wait_for(this->upper_values + gate);
    LOCKSTEP_UNROLL
    for (int k = 0; k < steps_per_lane; ++k)
      seen[k] = steps[k].kind() != Step::none ? peek(this->upper_values + steps[k].entry()) : N{};
    // The next slot always moves to the front. Unrolled instead, this needs too many registers.
    LOCKSTEP_NO_UNROLL
    for (int slot = unused; slot < steps_per_lane; ++slot) {
      while (any_in_warp(is_pending(seen[0]))) {
        LOCKSTEP_UNROLL
        for (int k = 0; k < steps_per_lane; ++k) {
          if (is_pending(seen[k])) seen[k] = peek(this->upper_values + steps[k].entry());
        }
      }
      run_slot(group, position, cells, steps[0], seen[0], multiplier);
      LOCKSTEP_UNROLL
      for (int k = 1; k < steps_per_lane; ++k) {
        steps[k - 1] = steps[k];
        seen[k - 1] = seen[k];
      }
      seen[steps_per_lane - 1] = N{};
    }
  }

  /// Each lane has one step. Those between two divisions have different cells, and run together.
  LOCKSTEP_DEVICE_INLINE void run_slot(WarpGroup group, int position, N* cells, Step step,
                                       N operand, N& multiplier) const {
    unsigned divisions = group.members_where(step.kind() >= Step::divide);
    const bool searches = any_in_warp(step.kind() == Step::divide_and_search);
    N& cell = cells[step.cell()];
    for (bool subtracts = step.kind() == Step::subtract;;) {
      const int next = divisions != 0 ? __ffs(static_cast<int>(divisions)) - 1 : warp_size;
      if (subtracts && group.member < next) {
        this->subtract(cell, multiplier, operand);
        subtracts = false;
      }
      group.barrier();
      if (!any_in_warp(divisions != 0)) return;
      N quotient = multiplier;
      if (group.member == next) cell = quotient = cell / operand;
      multiplier = group.broadcast(quotient, next);
      if (LOCKSTEP_UNLIKELY(searches)) {
        const Step division = group.broadcast(step, next);
        group.barrier();
        if (divisions != 0 && division.kind() == Step::divide_and_search)
          this->subtract_by_search(group, this->place(position), cells, division.cell());
      }
      divisions &= divisions - 1;
    }
  }
};

}  // namespace lockstep::detail
#endif
