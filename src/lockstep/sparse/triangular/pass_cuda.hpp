// The pass for CUDA warps. The lanes of a row load all its entries before they wait for anything,
// and then hand the sum from one to the next.
#pragma once

#include <lockstep/core/lane_group.hpp>
#include <lockstep/sparse/triangular/pass.hpp>
#include <lockstep/sparse/triangular/warp_tasks.hpp>

#ifdef KOKKOS_ENABLE_CUDA
namespace lockstep::detail {

template <class T>
struct WarpsPass : Pass<T> {
  static constexpr int warps_per_block = 4;
  static constexpr int resident_warps = sizeof(T) <= 8 ? 32 : 20;

  LOCKSTEP_DEVICE_INLINE void operator()(Index i) const {
    const Sweep& order = this->sweep;
    const Index columns = this->columns();
    const Index number = columns == 1 ? i : i / columns;
    const Index column = i - number * columns;
    const WarpTask task =
        order.tasks.data[order.backward ? order.tasks.count - 1 - number : number];
    const WarpGroup group{Block::lane() & ((1 << task.shape) - 1), 1 << task.shape};
    const bool has_row = Block::lane() >> task.shape < task.rows;
    const Index position = task.first_position + (has_row ? Block::lane() >> task.shape : 0);

    const Terms terms = order.terms(position);
    const Index row = this->callers_row(position);
    Number<T> sum = to_number(this->b(row, column));
    Number<T> diagonal = sum;
    if (order.has_diagonal) diagonal = this->coefficient(terms[terms.count]);
    if (this->known != nullptr) {
      sum = subtract_terms(group, {terms.first, terms.step, has_row ? terms.count : 0},
                           this->known + column * order.size, task.gate, sum);
    }
    if (!has_row || group.member != 0) return;
    if (order.has_diagonal) sum = sum / diagonal;
    publish(this->solved + column * order.size + position, sum);
    if (this->x.data != nullptr) this->x(row, column) = to_scalar(sum);
  }

 private:
  LOCKSTEP_DEVICE_INLINE Number<T> subtract_terms(WarpGroup group, Terms terms, const T* unknowns,
                                                  Index gate, Number<T> sum) const {
    const int longest = max_in_group<warp_size>(terms.count);
    const int span = group.lanes * terms_per_lane;
    // The last lane of the last round holds the last terms, which tend to be the latest.
    for (Index left = (Index{longest} + span - 1) & -span; left > 0; left -= span) {
      const auto first = static_cast<int>(terms.count - left) + group.member * terms_per_lane;
      const T* addresses[terms_per_lane];
      Number<T> factors[terms_per_lane];
      Number<T> seen[terms_per_lane];
      LOCKSTEP_UNROLL
      for (int k = 0; k < terms_per_lane; ++k) {
        const bool exists = first + k >= 0;
        addresses[k] = unknowns + (exists ? this->sweep.slots[terms[first + k]] : 0);
        factors[k] = exists ? this->coefficient(terms[first + k]) : Number<T>{};
      }
      if (gate >= 0 && longest <= span) wait_for(unknowns + gate);
      LOCKSTEP_UNROLL
      for (int k = 0; k < terms_per_lane; ++k)
        seen[k] = first + k >= 0 ? peek(addresses[k]) : Number<T>{};

      for (int turn = static_cast<int>(larger<Index>(left - longest, 0)) / terms_per_lane;
           turn < group.lanes; ++turn) {
        while (any_in_warp(any_pending(seen) && group.member == turn)) {
          LOCKSTEP_UNROLL
          for (int k = 0; k < terms_per_lane; ++k) {
            if (is_pending(seen[k])) seen[k] = peek(addresses[k]);
          }
        }
        LOCKSTEP_UNROLL
        for (int k = 0; k < terms_per_lane; ++k) {
          if (first + k >= 0) sum = this->subtract(sum, factors[k], seen[k]);
        }
        if (group.lanes > 1) sum = group.broadcast(sum, turn);
      }
    }
    return sum;
  }

  static LOCKSTEP_DEVICE_INLINE bool any_pending(const Number<T> (&seen)[terms_per_lane]) {
    bool any = false;
    LOCKSTEP_UNROLL
    for (int k = 0; k < terms_per_lane; ++k) any |= is_pending(seen[k]);
    return any;
  }
};

}  // namespace lockstep::detail
#endif
