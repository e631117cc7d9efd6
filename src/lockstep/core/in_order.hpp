// Runs small tasks that wait for earlier ones, in one launch. GPU threads draw theirs by ticket, so
// whatever a task waits for has been started. The host goes through them in order.
//
// `tasks.start(i)` returns the state of task i. `tasks.advance(state)` does what it can without
// waiting, and returns whether the task is finished.
#pragma once

#include <lockstep/core/atomics.hpp>
#include <lockstep/core/cuda_blocks.hpp>

namespace lockstep::detail {

template <class Tasks>
struct TasksByTicket {
  Tasks tasks;
  Index count;
  Index* ticket;

  LOCKSTEP_INLINE void finish(Index i) const {
    for (auto state = tasks.start(i); !tasks.advance(state);) {
    }
  }

  LOCKSTEP_INLINE void operator()(Index /*thread*/) const { finish(fetch_add<Index>(ticket, 1)); }

#ifdef KOKKOS_ENABLE_CUDA
  static constexpr int threads = 128;
  static constexpr int min_resident_blocks = 4;

  LOCKSTEP_DEVICE_INLINE void operator()() const {
    Index* first = Block::shared<Index>();
    if (Block::thread() == 0) *first = fetch_add<Index>(ticket, threads);
    Block::barrier();
    const Index i = *first + Block::thread();
    bool finished = i >= count;
    auto state = tasks.start(smaller(i, count - 1));
    // The warp takes turns together, so no lane keeps another from publishing its result.
    while (!__all_sync(whole_warp, finished)) {
      if (!finished) finished = tasks.advance(state);
    }
  }
#endif
};

/// `ticket` is one word of scratch that Exec can access.
template <class Exec, class Tasks>
void run_in_order(const Exec& exec, const char* label, Index count, Index* ticket,
                  const Tasks& tasks) {
  using Kernel = TasksByTicket<Tasks>;
  const Kernel kernel{tasks, count, ticket};
  if constexpr (is_host<Exec>) {
    for_each_worker(exec, label, 1, [=](Index /*worker*/) {
      for (Index i = 0; i < count; ++i) kernel.finish(i);
    });
  } else {
    fill<Exec, Index>(exec, label, ticket, 1, 0);
#ifdef KOKKOS_ENABLE_CUDA
    if constexpr (is_cuda<Exec>) {
      launch_blocks(exec, label, divide_up<Index>(count, Kernel::threads), sizeof(Index), kernel);
    } else
#endif
    {
      for_each_index(exec, label, count, kernel);
    }
  }
}

}  // namespace lockstep::detail
