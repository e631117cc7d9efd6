// Chooses how a caller's team inverts a matrix in place. Each way ends with a team barrier.
#pragma once

#include <lockstep/dense/group_elimination.hpp>
#include <lockstep/dense/matrix_algebra.hpp>
#include <lockstep/dense/single_host.hpp>
#include <lockstep/dense/team_elimination.hpp>

namespace lockstep::detail {

template <int N, class Member, class T>
LOCKSTEP_INLINE ScalarOutcome<T> invert_by_whole_team(const Member& member, MatrixRef<T> m) {
  Number<T> pivots[N];
  Pack<Real<T>> reals[3][N];
  int indices[2][N];
  const Record<T> record{pivots, reals[0], reals[1], indices[0]};
  using Team = KokkosTeam<Member, true>;
  const Team team{member};
  const TeamElimination<Team, T> elimination{team, N, false, m, record, reals[2], indices[1]};
  const auto outcome = settle_inverse(team, N, m, record, false, elimination.run());
  member.team_barrier();
  return outcome;
}

#ifdef __CUDA_ARCH__
/// A Kokkos team is a block, with its vector lanes along x and its threads along y.
struct TeamBlock {
  static LOCKSTEP_DEVICE_INLINE int thread() {
    return static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
  }
  static LOCKSTEP_DEVICE_INLINE bool has_whole_warp() {
    return blockDim.z == 1 && blockDim.x * blockDim.y >= warp_size;
  }
};

template <int N, class T>
LOCKSTEP_DEVICE_INLINE ScalarOutcome<T> invert_by_first_warp(MatrixRef<T> m) {
  using Warp = LaneGroup<warp_size, 1, TeamBlock>;
  using Elimination = GroupElimination<T, N, Warp>;
  __shared__ typename Elimination::Shared shared;
  // Bytes, since shared memory cannot be initialized.
  __shared__ Wide<char> for_team[divide_up<int>(sizeof(ScalarOutcome<T>), 16)];
  auto& outcome = *reinterpret_cast<ScalarOutcome<T>*>(for_team);
  if (TeamBlock::thread() < warp_size) {
    Elimination own{N, false, shared};
    own.run(read_only(m));
    own.write_inverse(m);
    Block::warp_barrier();
    const auto found = settle_inverse(Warp{}, N, m, own.record(), false, own.verdict);
    if (Warp::lane() == 0) outcome = found;
  }
  Block::barrier();
  return outcome;
}
#endif

#ifndef LOCKSTEP_DEVICE_PASS
/// On a CPU, a barrier takes longer than the step that it would share out.
template <int N, class Member, class T>
ScalarOutcome<T> invert_by_first_thread(const Member& member, MatrixRef<T> m) {
  ScalarOutcome<T> outcome{};
  if (member.team_rank() == 0) {
    if constexpr (fits_registers<T, N>) {
      auto copy = tabulate<N, N>([=](int i, int j) { return m(i, j); });
      outcome = invert_along_rows<Form::general>(copy);
      for (int i = 0; i < N; ++i) {
        for (int j = 0; j < N; ++j) m(i, j) = copy(i, j);
      }
    } else {
      outcome = invert_by_rows<N>(m, false);
    }
  }
  member.team_broadcast(outcome, 0);
  member.team_barrier();
  return outcome;
}
#endif

template <int N, class Member, class T>
LOCKSTEP_INLINE ScalarOutcome<T> invert_in_team(const Member& member, MatrixRef<T> m) {
#ifdef __CUDA_ARCH__
  // A longer column would take so many registers that the caller's teams had to be small.
  if constexpr (N * sizeof(T) <= 256) {
    if (TeamBlock::has_whole_warp()) return invert_by_first_warp<N>(m);
  }
#endif
#ifdef LOCKSTEP_DEVICE_PASS
  return invert_by_whole_team<N>(member, m);
#else
  return invert_by_first_thread<N>(member, m);
#endif
}

}  // namespace lockstep::detail
