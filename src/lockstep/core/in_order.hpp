// Runs tasks that wait for earlier ones, in one launch. Threads draw their tasks by ticket, so
// whatever a task waits for has been started, however few threads run at once.
//
// `tasks.start(i)` returns the state of task i. `tasks.advance(state)` does what it can without
// waiting, and returns whether the task is finished.
#pragma once

#include <thread>

#include <lockstep/core/atomics.hpp>
#include <lockstep/core/cuda_blocks.hpp>

namespace lockstep::detail {

template <class Tasks>
LOCKSTEP_INLINE void finish_task(const Tasks& tasks, Index i) {
  auto state = tasks.start(i);
  for ([[maybe_unused]] unsigned tries = 1; !tasks.advance(state); ++tries) {
#ifndef LOCKSTEP_DEVICE_PASS
    // The thread that this one waits for may need its core.
    if (tries % 256 == 0) std::this_thread::yield();
#endif
  }
}

template <class Tasks>
struct TasksByTicket {
  Tasks tasks;
  Index count;
  Index* ticket;

  LOCKSTEP_INLINE void operator()(Index /*thread*/) const {
    finish_task(tasks, fetch_add<Index>(ticket, 1));
  }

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

/// `ticket` is one word of scratch that Exec can access. On the host, up to `workers` threads run.
template <class Exec, class Tasks>
void run_in_order(const Exec& exec, const char* label, Index count, Index* ticket, Index workers,
                  const Tasks& tasks) {
  if (count == 0) return;
  fill<Exec, Index>(exec, label, ticket, 1, 0);
  if constexpr (is_host<Exec>) {
    const Index chunk = workers == 1 ? count : 64;
    for_each_worker(exec, label, workers, [=](Index /*worker*/) {
      for (Index first = 0; (first = fetch_add(ticket, chunk)) < count;) {
        for (Index i = first; i < smaller(first + chunk, count); ++i) finish_task(tasks, i);
      }
    });
#ifdef KOKKOS_ENABLE_CUDA
  } else if constexpr (is_cuda<Exec>) {
    using Kernel = TasksByTicket<Tasks>;
    launch_blocks(exec, label, divide_up<Index>(count, Kernel::threads), sizeof(Index),
                  Kernel{tasks, count, ticket});
#endif
  } else {
    for_each_index(exec, label, count, TasksByTicket<Tasks>{tasks, count, ticket});
  }
}

}  // namespace lockstep::detail
