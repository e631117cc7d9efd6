// On CUDA: a group of lanes holds a matrix in registers, a few columns each. The pivot's column
// reaches the others through shared memory. Each step moves all rows up by one register, so the
// pivot's row is always the first and the steps need no unrolling.
#pragma once

#include <lockstep/core/cuda_blocks.hpp>
#include <lockstep/dense/conclude.hpp>

#ifdef KOKKOS_ENABLE_CUDA
namespace lockstep::detail {

template <int Size, int RowsAtOnce>
struct LaneGroup {
  static constexpr int rows_at_once = RowsAtOnce;

  static LOCKSTEP_DEVICE_INLINE int lane() { return Block::thread() % Size; }

  template <class F>
  LOCKSTEP_DEVICE_INLINE void each(int count, const F& f) const {
    LOCKSTEP_NO_UNROLL
    for (int i = lane(); i < count; i += Size) f(i);
    group_barrier<Size>();
  }
  template <class F>
  LOCKSTEP_DEVICE_INLINE void once(const F& f) const {
    if (lane() == 0) f();
  }

  /// The whole warp must call these two.
  template <class Integer>
  static LOCKSTEP_DEVICE_INLINE Pack<Integer> max_leading(Pack<Integer> word) {
    constexpr int low = 8 * sizeof(Integer) - 32;
    return Pack<Integer>(max_in_group<Size>(static_cast<int>(word[0] >> low))) << low;
  }
  template <class P>
  static LOCKSTEP_DEVICE_INLINE Largest<P> largest(Largest<P> own) {
    return {max_leading(own.bits)};
  }
};

/// Fewer lanes a matrix share out the pivot search better, but each needs more registers.
template <class T>
constexpr int best_group_size(int n) {
  if (is_complex<T>) return n <= 8 ? 8 : n <= 16 ? 16 : 32;
  if (sizeof(T) == 4) return n <= 16 ? 4 : 8;
  return n <= 12 ? 4 : n <= 24 ? 8 : 16;
}

/// For matrices of up to N rows. The rest are zeros.
template <class T, int N, int GroupSize>
struct InLaneGroups {
  using X = Number<T>;
  using P = Pack<Real<T>>;
  using Pivot = Pivoting<Real<T>>;
  static constexpr int group_size = GroupSize;
  static constexpr int columns = divide_up(N, group_size);
  using Group = LaneGroup<group_size, columns>;

  static constexpr int threads = group_size <= 8 ? 64 : 128;
  static constexpr int groups = threads / group_size;
  static constexpr int min_resident_blocks =
      65536 / threads / ((N + 3) * columns * sizeof(T) / 4 + 44);

  struct alignas(16) Shared {
    X pivot_column[N];
    X pivots[N];
    P row_scales[N];
    P column_scales[N];
    int pivot_columns[N];
  };

  DenseJob<T> job;
  /// In units of 16 bytes, and odd, so that the groups reach different banks.
  int shared_a_group;

  explicit InLaneGroups(const DenseJob<T>& dense_job) : job(dense_job) {
    const int for_solve = job.task == Task::solve ? job.n() * ((job.n() | 1) + 2) : 0;
    shared_a_group =
        static_cast<int>(divide_up<std::size_t>(sizeof(Shared) + for_solve * sizeof(T), 16)) | 1;
  }

  LOCKSTEP_DEVICE_INLINE void operator()() const {
    const int group = Block::thread() / group_size;
    const Index index = Block::rank() * groups + group;
    if (index - Block::lane() / group_size >= job.size()) return;
    auto& shared = *reinterpret_cast<Shared*>(Block::shared<Wide<T>>() + group * shared_a_group);
    X* vectors = reinterpret_cast<X*>(&shared + 1);
    const MatrixRef<T> inverse =
        place_for_inverse(job, index, reinterpret_cast<T*>(vectors + 2 * job.n()));

    Columns own{job.n(), job.is_symmetric(), shared};
    own.load(matrix_of(job.a, smaller(index, job.size() - 1)));
    own.equilibrate();
    LOCKSTEP_NO_UNROLL
    for (int k = 0; k < job.n(); ++k) own.step(k);
    own.divide_by_pivots();
    if (index >= job.size()) return;
    if (job.task != Task::determinant) own.write_inverse(inverse);
    group_barrier<group_size>();
    const Record<T> record{shared.pivots, shared.row_scales, shared.column_scales,
                           shared.pivot_columns};
    conclude(Group{}, job, index, inverse, record, own.verdict, vectors);
  }

 private:
  struct Columns {
    static constexpr int unused = -1;
    static constexpr int absent = N;

    int n;
    bool symmetric;
    Shared& shared;
    X entries[columns][N] = {};
    int step_of[columns] = {};
    ScalarVerdict<T> verdict = {};

    static LOCKSTEP_DEVICE_INLINE int column(int c) { return c * group_size + Group::lane(); }

    template <class F>
    static LOCKSTEP_DEVICE_INLINE void each_column(const F& f) {
      LOCKSTEP_UNROLL
      for (int c = 0; c < columns; ++c) f(c);
    }

    template <class F>
    static LOCKSTEP_DEVICE_INLINE void each_row(const F& f) {
      LOCKSTEP_UNROLL
      for (int i = 0; i < N; ++i) f(i);
    }

    /// N is the next multiple of 4, or of 8 for complex numbers, so most rows need no test.
    LOCKSTEP_DEVICE_INLINE bool has_row(int i) const {
      return i < N - (is_complex<T> ? 8 : 4) || i < n;
    }

    LOCKSTEP_DEVICE_INLINE void load(MatrixRef<const T> a) {
      const auto load_as = [&](bool from_triangle) {
        each_row([&](int i) {
          each_column([&](int c) {
            if (has_row(i) && column(c) < n)
              entries[c][i] = input_entry(a, from_triangle, i, column(c));
          });
        });
      };
      symmetric ? load_as(true) : load_as(false);
      each_column([&](int c) {
        step_of[c] = column(c) < n ? unused : absent;
        if (symmetric && column(c) < n) {
          shared.column_scales[column(c)] =
              symmetric_scale_for(input_entry(a, true, column(c), column(c)));
        }
      });
      Block::warp_barrier();
    }

    LOCKSTEP_DEVICE_INLINE void equilibrate() {
      P sums[columns] = {};
      each_row([&](int i) {
        if (!has_row(i)) return;
        Largest<P> largest;
        each_column([&](int c) { largest.include_exponent(entries[c][i]); });
        largest = Group::largest(largest);
        const P scale = symmetric ? shared.column_scales[i] : largest.scale();
        if (Group::lane() == 0) shared.row_scales[i] = scale;
        verdict.input.include(largest);
        verdict.row_scales.include_exponent(scale);
        each_column([&](int c) {
          entries[c][i] = entries[c][i] * scale;
          sums[c] = sums[c] + magnitude(entries[c][i]);
        });
      });
      each_column([&](int c) {
        if (column(c) >= n) return;
        if (!symmetric) shared.column_scales[column(c)] = scale_for(sums[c]);
        const P scale = shared.column_scales[column(c)];
        verdict.column_scales.include_exponent(scale);
        verdict.norm.include(sums[c] * scale);
        each_row([&](int i) { entries[c][i] = entries[c][i] * scale; });
      });
      verdict.norm = Group::largest(verdict.norm);
      verdict.column_scales = Group::largest(verdict.column_scales);
    }

    LOCKSTEP_DEVICE_INLINE void step(int k) {
      typename P::Bits best = 0;
      each_column([&](int c) {
        if (step_of[c] == unused)
          best = detail::max_leading(best, Pivot::rank(entries[c][0]) | Pivot::tag(column(c)));
      });
      const int chosen = Pivot::column_of(Group::max_leading(best)[0]);
      const int pivot_column = symmetric ? k : chosen;
      each_column([&](int c) {
        if (column(c) != pivot_column) return;
        step_of[c] = k;
        each_row([&](int i) { shared.pivot_column[i] = entries[c][i]; });
      });
      Block::warp_barrier();

      const X pivot = shared.pivot_column[0];
      if (Group::lane() == 0) {
        shared.pivots[k] = pivot;
        shared.pivot_columns[k] = pivot_column;
      }
      const X pivot_reciprocal = reciprocal(pivot);
      X multipliers[columns];
      each_column([&](int c) {
        multipliers[c] = column(c) == pivot_column ? from_parts<X>(0)
                                                   : multiplier(entries[c][0], pivot_reciprocal);
      });
      LOCKSTEP_UNROLL
      for (int i = 1; i < N; ++i) {
        const X in_pivot_column = shared.pivot_column[i];
        each_column([&](int c) {
          entries[c][i - 1] = eliminate(entries[c][i], multipliers[c], in_pivot_column);
        });
      }
      each_column([&](int c) {
        entries[c][N - 1] = column(c) == pivot_column ? from_parts<X>(1) : multipliers[c];
      });
      Block::warp_barrier();
    }

    LOCKSTEP_DEVICE_INLINE void divide_by_pivots() {
      each_column([&](int c) {
        if (step_of[c] == absent) return;
        const X pivot_reciprocal = reciprocal(shared.pivots[step_of[c]]);
        P sum = 0;
        each_row([&](int i) {
          entries[c][i] = entries[c][i] * pivot_reciprocal;
          sum = sum + magnitude(entries[c][i]);
        });
        verdict.inverse_norm.include(sum);
      });
      verdict.inverse_norm = Group::largest(verdict.inverse_norm);
    }

    /// After n steps, the last n registers hold the rows.
    LOCKSTEP_DEVICE_INLINE void write_inverse(MatrixRef<T> inverse) const {
      P row_scales[columns];
      T* tops[columns];
      each_column([&](int c) {
        const int j = step_of[c] == absent ? 0 : step_of[c];
        row_scales[c] = shared.row_scales[j];
        tops[c] = &inverse(0, j);
      });
      each_row([&](int i) {
        if (!has_row(N - 1 - i)) return;
        const int row = shared.pivot_columns[i - (N - n)];
        const P column_scale = shared.column_scales[row];
        each_column([&](int c) {
          if (step_of[c] != absent)
            tops[c][row * inverse.row_stride] =
                to_scalar(unscale(entries[c][i], row_scales[c], column_scale));
        });
      });
    }
  };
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
  if constexpr (N < 32) {
    return run_in_lane_groups<T, N + (is_complex<T> ? 8 : 4)>(exec, label, job);
  } else {
    return false;
  }
}

}  // namespace lockstep::detail
#endif
