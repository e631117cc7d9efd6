// Chooses a job's schedule. All give the same bits.
#pragma once

#include <lockstep/dense/groups_cuda.hpp>
#include <lockstep/dense/lane_tasks.hpp>
#include <lockstep/dense/lanes.hpp>
#include <lockstep/dense/rows_host.hpp>
#include <lockstep/dense/teams_device.hpp>

namespace lockstep::detail {

/// The largest size that goes one matrix a lane.
template <Task Which, class Exec, class T>
constexpr int max_lane_size() {
  if (is_complex<T>) return 4;
  // The bounds for the other tasks keep the library small.
  if (!is_host<Exec> || (Which != Task::invert && Which != Task::solve)) return 8;
  return sizeof(T) == 4 ? 16 : 12;
}

template <class Exec, class T>
void run_large(const Exec& exec, const char* label, const DenseJob<T>& job) {
  if constexpr (is_host<Exec>) {
    const Index workers = worker_count(exec, job.size(), 1 + 2048 / (Index{job.n()} * job.n()));
    for_each_worker(exec, label, workers, [=](Index worker) {
      run_by_rows(job, job.size() * worker / workers, job.size() * (worker + 1) / workers);
    });
  } else {
#ifdef KOKKOS_ENABLE_CUDA
    if (run_in_lane_groups(exec, label, job)) return;
#endif
    run_in_teams(exec, label, job);
  }
}

/// The batch and its matrices are not empty.
template <Task Which, class Exec, class T>
void run_dense(const Exec& exec, const char* label, const DenseJob<T>& job) {
  constexpr int largest = max_lane_size<Which, Exec, T>();
  if constexpr (Which != Task::eigh) {
    const bool wastes_lanes = job.n() > 8 && 2 * job.size() <= host_lanes<Real<T>>;
    if (job.n() > largest || wastes_lanes) return run_large(exec, label, job);
  }
  with_constant<largest>(job.n(), [&](auto n) {
    run_in_lanes(exec, label, job.size(), LaneTask<Which, T, decltype(n)::value>{job});
  });
}

}  // namespace lockstep::detail
