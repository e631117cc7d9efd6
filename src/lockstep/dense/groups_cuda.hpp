// On CUDA: runs a job with a group of lanes for each matrix.
#pragma once

#include <lockstep/dense/group_elimination.hpp>

#ifdef KOKKOS_ENABLE_CUDA
namespace lockstep::detail {

/// Fewer lanes a matrix share out the pivot search better, but each needs more registers.
template <class T>
constexpr int best_group_size(int n) {
  if (n > 32) return 64;
  if (is_complex<T>) return n <= 8 ? 8 : n <= 16 ? 16 : 32;
  if (sizeof(T) == 4) return n <= 16 ? 4 : 8;
  return n <= 12 ? 4 : n <= 24 ? 8 : 16;
}

/// For matrices of up to N rows.
template <class T, int N, int GroupSize>
struct InLaneGroups {
  using X = Number<T>;
  static constexpr int group_size = GroupSize;
  static constexpr int columns = divide_up(N, group_size);
  using Group = LaneGroup<group_size, columns>;
  using Elimination = GroupElimination<T, N, Group>;
  using Shared = typename Elimination::Shared;

  static constexpr int threads = group_size <= 8 || Group::is_block ? 64 : 128;
  static constexpr int groups = threads / group_size;
  static constexpr int min_resident_blocks =
      65536 / threads / ((N + 3) * columns * sizeof(T) / 4 + 44);

  DenseJob<T> job;
  /// In units of 16 bytes, and odd, so that the groups reach different banks.
  int shared_a_group;

  explicit InLaneGroups(const DenseJob<T>& dense_job) : job(dense_job) {
    const int for_solve = job.task == Task::solve ? job.n() * (job.n() | 1) + 2 * vector_room() : 0;
    shared_a_group =
        static_cast<int>(divide_up<std::size_t>(sizeof(Shared) + for_solve * sizeof(T), 16)) | 1;
  }

  /// The compiler reads a vector four entries at a time, which must not reach into the next.
  LOCKSTEP_INLINE int vector_room() const { return divide_up(job.n(), 4) * 4; }

  LOCKSTEP_DEVICE_INLINE void operator()() const {
    const int group = Block::thread() / group_size;
    const Index index = Block::rank() * groups + group;
    if (index - Block::lane() / group_size >= job.size()) return;
    auto& shared = *reinterpret_cast<Shared*>(Block::shared<Wide<T>>() + group * shared_a_group);
    X* vectors = reinterpret_cast<X*>(&shared + 1);
    const MatrixRef<T> inverse =
        place_for_inverse(job, index, reinterpret_cast<T*>(vectors + 2 * vector_room()));

    Elimination own{job.n(), job.is_symmetric(), shared};
    own.run(matrix_of(job.a, smaller(index, job.size() - 1)));
    if (index >= job.size()) return;
    if (job.task != Task::determinant) own.write_inverse(inverse);
    Group::barrier();
    conclude(Group{}, job, index, inverse, own.record(), own.verdict,
             {vectors, vectors + vector_room()});
  }
};

template <int N, int GroupSize, class T>
void launch_lane_groups(const Kokkos::Cuda& exec, const char* label, const DenseJob<T>& job) {
  using Kernel = InLaneGroups<T, N, GroupSize>;
  const Kernel kernel(job);
  launch_blocks(exec, label, divide_up<Index>(job.size(), Kernel::groups),
                16 * Kernel::groups * kernel.shared_a_group, kernel);
}

/// Returns false if the matrices are larger than the largest N.
template <class T, int N = is_complex<T> ? 8 : 12>
bool run_in_lane_groups(const Kokkos::Cuda& exec, const char* label, const DenseJob<T>& job) {
  if (job.n() <= N) {
    // A solve keeps each inverse in shared memory, which the largest would fill with too few warps.
    constexpr int for_solve = N == 32 ? larger(16, best_group_size<T>(N)) : best_group_size<T>(N);
    job.task == Task::solve ? launch_lane_groups<N, for_solve>(exec, label, job)
                            : launch_lane_groups<N, best_group_size<T>(N)>(exec, label, job);
    return true;
  }
  // A thread must hold a whole column in its registers.
  if constexpr (N < (sizeof(T) <= 8 ? 64 : 32)) {
    return run_in_lane_groups<T, N + size_step<T>(N + 1)>(exec, label, job);
  } else {
    return false;
  }
}

}  // namespace lockstep::detail
#endif
