// Work that is handed out in order, by ticket. Whatever a piece waits for was handed out before it
// and so has been started, however few threads run at once.
#pragma once

#include <thread>

#include <lockstep/core/atomics.hpp>
#include <lockstep/core/cuda_blocks.hpp>

namespace lockstep::detail {

/// Goes in a loop that waits for another thread, which may need this one's core.
LOCKSTEP_INLINE void back_off([[maybe_unused]] unsigned tries) {
#ifndef LOCKSTEP_DEVICE_PASS
  if (tries % 1024 == 0) std::this_thread::yield();
#endif
}

/// The counter starts at 0, and the last of `holders` to find no work left puts it back to 0.
LOCKSTEP_INLINE Index draw_ticket(Index* counter, Index tickets, Index holders) {
  const auto ticket = fetch_add<Index>(counter, 1);
  if (ticket == tickets + holders - 1) store_relaxed<Index>(counter, 0);
  return ticket;
}

struct Crew {
  Index workers;
  /// How many items a ticket is for.
  Index chunk;
  Index* counter;
};

template <class Body>
struct WorkersByTicket {
  Body body;
  Index count;
  Crew crew;

  LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
  LOCKSTEP_INLINE void work(Index worker) const {
    // A copy of its own, which no store can alias.
    const Body local = body;
    const Index tickets = divide_up(count, crew.chunk);
    for (Index t = 0; (t = draw_ticket(crew.counter, tickets, crew.workers)) < tickets;) {
      local(worker, t * crew.chunk, smaller(count, (t + 1) * crew.chunk));
    }
  }

  template <class Team>
  LOCKSTEP_INLINE void operator()(const Team& team) const {
    work(team.league_rank());
  }
};

/// Calls body(worker, begin, end) for ranges that make up [0, count). Workers run independently.
template <class Exec, class Body>
void run_by_ticket(const Exec& exec, const char* label, Index count, Crew crew, const Body& body) {
  if (count == 0) return;
  if (crew.workers == 1) crew.chunk = count;
  const WorkersByTicket<Body> workers{body, count, crew};
  if constexpr (is_host<Exec>) {
    for_each_worker(exec, label, crew.workers, [=](Index worker) { workers.work(worker); });
  } else {
    Kokkos::parallel_for(label, Kokkos::TeamPolicy<Exec>(exec, crew.workers, 1), workers);
  }
}

#ifdef KOKKOS_ENABLE_CUDA
template <class Body>
struct WarpsByTicket {
  static constexpr int warps = Body::warps_per_block;
  static constexpr int threads = warps * warp_size;
  static constexpr int min_resident_blocks = Body::resident_warps / warps;

  Body body;
  Index count;
  Index* counter;

  LOCKSTEP_DEVICE_INLINE void operator()() const {
    __shared__ Index drawn[2];
    const Index tickets = divide_up<Index>(count, warps);
    for (int turn = 0;; turn ^= 1) {
      if (Block::thread() == 0) drawn[turn] = draw_ticket(counter, tickets, Block::count());
      Block::barrier();
      if (drawn[turn] >= tickets) return;
      const Index i = drawn[turn] * warps + Block::warp();
      if (i < count) body(i);
    }
  }
};

/// A whole warp calls body(i) for each i in [0, count), with about `at_once` of them started.
template <class Body>
void run_warps_by_ticket(const Kokkos::Cuda& exec, const char* label, Index count, Index at_once,
                         Index* counter, std::size_t shared_bytes_per_warp, const Body& body) {
  using Kernel = WarpsByTicket<Body>;
  const Index resident = Index{multiprocessor_count(exec)} * Body::resident_warps;
  const Index warps = smaller(count, smaller(at_once, resident));
  launch_blocks(exec, label, divide_up<Index>(warps, Kernel::warps),
                Kernel::warps * shared_bytes_per_warp, Kernel{body, count, counter});
}
#endif

}  // namespace lockstep::detail
