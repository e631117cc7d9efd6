#include "harness/dense_contenders.hpp"

namespace bench {
namespace {

/// Each matrix by columns, as Fortran and cuBLAS keep them: neither of Kokkos' layouts.
template <class Exec, class T>
Timed run_strided(Operation /*invert*/, const DenseData<Exec, T>& data) {
  using View = Kokkos::View<T***, Kokkos::LayoutStride, Exec>;
  const Index n = data.a.rows;
  const Kokkos::LayoutStride layout(data.a.size, n * n, n, 1, n, n);
  return {[a = View(data.a.values.data(), layout),
           inverse = View(data.matrices.values.data(), layout),
           status = Array<lockstep::Status, Exec>("status", data.a.size)] {
    lockstep::invert(Exec(), a, inverse, status);
  }};
}

template <class Exec, class View, int N>
struct InUsersKernel {
  View a;
  View inverse;

  KOKKOS_FUNCTION void operator()(int b) const {
    auto m = lockstep::load<N>(Kokkos::subview(a, b, Kokkos::ALL, Kokkos::ALL));
    lockstep::invert(m);
    lockstep::store(m, Kokkos::subview(inverse, b, Kokkos::ALL, Kokkos::ALL));
  }
};

template <class Exec, class View, int N>
struct InUsersTeam {
  using Scratch = Kokkos::View<typename View::value_type[N][N + 1], Kokkos::LayoutRight,
                               typename Exec::scratch_memory_space>;
  View a;
  View inverse;

  KOKKOS_FUNCTION void operator()(
      const typename Kokkos::TeamPolicy<Exec>::member_type& team) const {
    const Scratch m(team.team_scratch(0));
    const int b = team.league_rank();
    const auto entries = Kokkos::TeamThreadRange(team, N * N);
    Kokkos::parallel_for(entries, [&](int e) { m(e / N, e % N) = a(b, e / N, e % N); });
    lockstep::team_invert<N>(team, m);
    Kokkos::parallel_for(entries, [&](int e) { inverse(b, e / N, e % N) = m(e / N, e % N); });
  }
};

template <class Exec, class T, int N, bool ByTeams>
Timed run_in_kernel(Operation /*invert*/, const DenseData<Exec, T>& data) {
  using Layout =
      std::conditional_t<on_gpu<Exec> && !ByTeams, Kokkos::LayoutLeft, Kokkos::LayoutRight>;
  using View = Kokkos::View<T***, Layout, Exec>;
  return {[a = data.a.template matrices<Layout>(),
           inverse = data.matrices.template matrices<Layout>()] {
    if constexpr (ByTeams) {
      using Kernel = InUsersTeam<Exec, View, N>;
      Kokkos::TeamPolicy<Exec> policy(a.extent(0), on_gpu<Exec> ? 32 : 1);
      Kokkos::parallel_for(
          policy.set_scratch_size(0, Kokkos::PerTeam(Kernel::Scratch::shmem_size())),
          Kernel{a, inverse});
    } else {
      Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(0, a.extent(0)),
                           InUsersKernel<Exec, View, N>{a, inverse});
    }
  }};
}

template <class Exec, class T>
void add_sizes(const DenseForm<Exec, T>& form, const char* type, std::initializer_list<int> sizes) {
  for (const int n : sizes) {
    const Index bytes = Index{n} * n * sizeof(T);
    const auto batches = sizes_from<Exec>(7, 1900000 / bytes, 23000000 / bytes);
    for (const Index batch : batches)
      add_dense_problem(form, type, n, batch, size_name(batches, batch));
  }
}

template <class Exec, class T, int N>
void add_in_kernel(const char* type) {
  constexpr auto run = run_in_kernel<Exec, T, N, false>;
  // A GPU's threads want neighbouring matrices side by side.
  add_sizes<Exec, T>({"form-invert-in-kernel", Operation::invert, on_gpu<Exec> ? nullptr : run,
                      on_gpu<Exec> ? run : nullptr},
                     type, {N});
}

template <class Exec, class T>
void add_forms(const char* type) {
  if constexpr (std::is_floating_point_v<T>) {
    add_sizes(batched<Exec, T>("form-invert_spd", Operation::invert_spd), type, {3, 7, 21});
    add_sizes(batched<Exec, T>("form-determinant", Operation::determinant), type, {3, 7, 21});
    add_sizes<Exec, T>({"form-invert-strided", Operation::invert, run_strided<Exec, T>, nullptr},
                       type, {3, 7, 21});
    add_in_kernel<Exec, T, 3>(type);
    add_in_kernel<Exec, T, 7>(type);
    add_sizes<Exec, T>(
        {"form-team_invert", Operation::invert, run_in_kernel<Exec, T, 21, true>, nullptr}, type,
        {21});
  } else {
    add_sizes(batched<Exec, T>("form-invert-complex", Operation::invert), type, {3, 7, 21});
  }
}

}  // namespace

void add_other_forms() {
#define ADD(Exec, T) add_forms<Exec, T>(#T);
#define ADD_FOR_SPACE(unused, Exec) LOCKSTEP_FOR_EACH_SCALAR(ADD, Exec)
  LOCKSTEP_FOR_EACH_EXECUTION_SPACE(ADD_FOR_SPACE, unused)
}

}  // namespace bench
