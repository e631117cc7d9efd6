// Chooses how a caller's team inverts a matrix in place. Each way ends with a team barrier.
#pragma once

#include <lockstep/dense/group_elimination.hpp>
#include <lockstep/dense/matrix_algebra.hpp>
#include <lockstep/dense/single_host.hpp>
#include <lockstep/dense/team_elimination.hpp>

namespace lockstep::detail {

template <int N, class Member, class T>
LOCKSTEP_INLINE Status invert_by_whole_team(const Member& member, MatrixRef<T> m,
                                            Real<T>& reciprocal_condition) {
  Number<T> pivots[N];
  Pack<Real<T>> reals[3][N];
  int indices[2][N];
  const Record<T> record{pivots, reals[0], reals[1], indices[0]};
  using Team = KokkosTeam<Member, true>;
  const Team team{member};
  const TeamElimination<Team, T> elimination{team, N, false, m, record, reals[2], indices[1]};
  const auto outcome = settle_inverse(team, N, m, record, false, elimination.run());
  member.team_barrier();
  return report(outcome, &reciprocal_condition);
}

#ifdef KOKKOS_ENABLE_CUDA
template <int N, class T>
LOCKSTEP_DEVICE_INLINE Status invert_by_first_warp(MatrixRef<T> m, Real<T>& reciprocal_condition) {
  using Warp = LaneGroup<warp_size, 1, TeamBlock>;
  using Elimination = GroupElimination<T, N, Warp>;
  __shared__ typename Elimination::Shared shared;
  __shared__ Status status;
  __shared__ Real<T> shared_condition;
  if (TeamBlock::thread() < warp_size) {
    Elimination own{N, false, shared};
    own.run(read_only(m));
    own.write_inverse(m);
    Block::warp_barrier();
    const auto outcome = settle_inverse(Warp{}, N, m, own.record(), false, own.verdict);
    if (Warp::lane() == 0) status = report(outcome, &shared_condition);
  }
  Block::barrier();
  reciprocal_condition = shared_condition;
  return status;
}
#endif

#ifndef LOCKSTEP_DEVICE_PASS
/// On a CPU, a step is too short to share between threads.
template <int N, class Member, class T>
Status invert_by_first_thread(const Member& member, MatrixRef<T> m, Real<T>& reciprocal_condition) {
  Status status = Status::ok;
  if (member.team_rank() == 0) {
    if constexpr (fits_registers<T, N>) {
      auto copy = tabulate<N, N>([=](int i, int j) { return m(i, j); });
      status = report(invert_along_rows<Form::general>(copy), &reciprocal_condition);
      for (int i = 0; i < N; ++i) {
        for (int j = 0; j < N; ++j) m(i, j) = copy(i, j);
      }
    } else {
      status = report(invert_by_rows<N>(m, false), &reciprocal_condition);
    }
  }
  member.team_broadcast(status, 0);
  member.team_broadcast(reciprocal_condition, 0);
  member.team_barrier();
  return status;
}
#endif

template <int N, class Member, class T>
LOCKSTEP_INLINE Status invert_in_team(const Member& member, MatrixRef<T> m,
                                      Real<T>& reciprocal_condition) {
#ifdef LOCKSTEP_DEVICE_PASS
#ifdef KOKKOS_ENABLE_CUDA
  // A longer column would take so many registers that the caller's teams had to be small.
  if constexpr (N * sizeof(T) <= 256) {
    if (TeamBlock::has_whole_warp()) return invert_by_first_warp<N>(m, reciprocal_condition);
  }
#endif
  return invert_by_whole_team<N>(member, m, reciprocal_condition);
#else
  return invert_by_first_thread<N>(member, m, reciprocal_condition);
#endif
}

}  // namespace lockstep::detail
