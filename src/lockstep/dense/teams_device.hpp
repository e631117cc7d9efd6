// On any GPU: runs a job with one team a matrix, for sizes that have no faster schedule.
#pragma once

#include <lockstep/core/scratch.hpp>
#include <lockstep/dense/team_elimination.hpp>

namespace lockstep::detail {

template <class Exec, class T>
struct InTeams {
  using Policy = Kokkos::TeamPolicy<Exec>;
  using Member = typename Policy::member_type;
  using X = Number<T>;
  using P = Pack<Real<T>>;

  DenseJob<T> job;
  /// Null if the workspace is in scratch memory.
  T* workspaces;

  /// In elements: the matrix, and eight arrays of n.
  LOCKSTEP_INLINE Index workspace_size() const { return Index{job.n()} * ((job.n() | 1) + 8); }

  KOKKOS_INLINE_FUNCTION void operator()(const Member& member) const {
    const int n = job.n();
    T* workspace = workspaces != nullptr ? workspaces + member.league_rank() * workspace_size()
                                         : static_cast<T*>(member.team_scratch(0).get_shmem_aligned(
                                               workspace_size() * sizeof(T), sizeof(T)));
    const auto array = [=](int i) { return static_cast<void*>(workspace + i * n); };
    const Record<T> record{static_cast<X*>(array(0)), static_cast<P*>(array(1)),
                           static_cast<P*>(array(2)), static_cast<int*>(array(3))};
    const MatrixRef<T> work{workspace + 8 * n, n | 1, 1};
    const KokkosTeam<Member, false> team{member};

    for (Index index = member.league_rank(); index < job.size(); index += member.league_size()) {
      team.each(n, [&](int j) {
        for (int i = 0; i < n; ++i)
          work(i, j) = to_scalar(input_entry(matrix_of(job.a, index), job.is_symmetric(), i, j));
      });
      const auto verdict = TeamElimination<decltype(team), T>{team,
                                                              n,
                                                              job.is_symmetric(),
                                                              work,
                                                              record,
                                                              static_cast<P*>(array(4)),
                                                              static_cast<int*>(array(5))}
                               .run();
      const MatrixRef<T> inverse = place_for_inverse(job, index, work.data);
      team.each(inverse.data == work.data ? 0 : n, [&](int j) {
        for (int i = 0; i < n; ++i) inverse(i, j) = work(i, j);
      });
      conclude(team, job, index, inverse, record, verdict,
               {static_cast<X*>(array(6)), static_cast<X*>(array(7))});
    }
  }
};

template <class Exec, class T>
void run_in_teams(const Exec& exec, const char* label, const DenseJob<T>& job) {
  using Kernel = InTeams<Exec, T>;
  constexpr Index max_scratch_bytes = 40 << 10;
  constexpr Index max_workspace_bytes = 64 << 20;
  Kernel kernel{job, nullptr};
  const Index bytes = kernel.workspace_size() * sizeof(T);
  const bool fits = bytes <= max_scratch_bytes;
  const auto teams = static_cast<int>(
      smaller(job.size(), fits ? Index{1} << 15 : larger<Index>(1, max_workspace_bytes / bytes)));
  const Scratch workspaces =
      fits ? nullptr : allocate_scratch(exec, "lockstep::dense::workspace", teams * bytes);
  kernel.workspaces = reinterpret_cast<T*>(workspaces.get());
  const int threads = job.n() <= 64 ? 64 : 128;
  typename Kernel::Policy policy(exec, teams, threads);
  Kokkos::parallel_for(
      label, policy.set_scratch_size(0, Kokkos::PerTeam(fits ? bytes + sizeof(T) : 0)), kernel);
}

}  // namespace lockstep::detail
