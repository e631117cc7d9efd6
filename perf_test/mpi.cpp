// Distributed coloring on the first 1, 2, 4, ... of the ranks, with the rows dealt in blocks.
//
//   OMP_NUM_THREADS=1 mpirun -n 16 lockstep_bench_mpi [edge of the grids]
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include <lockstep/mpi.hpp>

#include "harness/heap.hpp"
#include "harness/sparse_matrices.hpp"
#include "mpi/part.hpp"

namespace {

using Exec = Kokkos::DefaultHostExecutionSpace;

template <class T>
auto view_of(const std::vector<T>& values) {
  return Kokkos::View<const T*, Kokkos::HostSpace>(values.data(), values.size());
}

struct Structure {
  int columns;
  std::vector<int> row_map{0};
  std::vector<int> entries;

  explicit Structure(const reference::Sparse& a) : columns(a.columns) {
    for (const auto& row : a.rows) {
      for (const auto& entry : row) entries.push_back(entry.first);
      row_map.push_back(static_cast<int>(entries.size()));
    }
  }

  auto graph() const { return lockstep::Graph(view_of(row_map), view_of(entries), columns); }
};

/// Returns whether the colors are those of one process.
bool time_colorings(MPI_Comm comm, const std::string& name, const reference::Sparse& a,
                    const std::vector<int> (&expected)[2]) {
  const std::int64_t ranks = test::size_of(comm);
  const int rank = test::rank_in(comm);
  const test::Part part(a, [&](int i) { return i * ranks / a.columns == rank; });
  const Structure structure(part.local);
  const lockstep::mpi::Distributed local{comm, structure.graph(), view_of(part.rows),
                                         view_of(part.columns)};
  int wrong = 0;
  for (const bool columns : {false, true}) {
    std::vector<double> seconds;
    lockstep::mpi::Coloring<Kokkos::Device<Exec, Kokkos::HostSpace>> coloring;
    // The library takes all its working memory from operator new.
    const std::int64_t before = bench::reset_peak_bytes();
    for (int sample = 0; sample < 3; ++sample) {
      MPI_Barrier(comm);
      const double start = MPI_Wtime();
      coloring = columns ? lockstep::mpi::color_columns(Exec(), local)
                         : lockstep::mpi::color(Exec(), local);
      seconds.push_back(MPI_Wtime() - start);
    }
    const std::vector<int>& all = expected[columns ? 1 : 0];
    for (std::size_t i = 0; i < part.rows.size(); ++i)
      wrong |= coloring.owned.colors()(i) != all[part.rows[i]] ? 1 : 0;
    std::sort(seconds.begin(), seconds.end());
    const auto& traffic = coloring.traffic;
    double most[] = {1e3 * seconds[1], static_cast<double>(traffic.rounds),
                     static_cast<double>(traffic.messages), 1e-6 * traffic.bytes,
                     1e-6 * (bench::peak_bytes() - before)};
    MPI_Allreduce(MPI_IN_PLACE, most, 5, MPI_DOUBLE, MPI_MAX, comm);
    if (rank != 0) continue;
    std::printf("| %s | %s | %d | %d | %.1f | %.0f | %.0f | %.2f | %.1f |\n", name.c_str(),
                columns ? "columns" : "color", static_cast<int>(ranks), coloring.count(), most[0],
                most[1], most[2], most[3], most[4]);
  }
  return wrong == 0;
}

struct Problem {
  reference::Sparse a;
  std::vector<int> expected[2];

  explicit Problem(reference::Sparse matrix) : a(std::move(matrix)) {
    const Structure structure(a);
    const auto graph = structure.graph();
    for (const auto& coloring : {lockstep::color(Exec(), graph, {{}, true}),
                                 lockstep::color_columns(Exec(), graph, {{}, true})}) {
      const int* colors = coloring.colors().data();
      expected[coloring.kind() == lockstep::ColoringKind::columns ? 1 : 0].assign(
          colors, colors + a.columns);
    }
  }
};

/// The other ranks sleep meanwhile.
bool on_first_ranks(int ranks, const std::string& name, const Problem& problem) {
  MPI_Comm comm = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, test::rank_in() < ranks ? 0 : MPI_UNDEFINED, 0, &comm);
  const bool is_right =
      comm == MPI_COMM_NULL || time_colorings(comm, name, problem.a, problem.expected);
  if (comm != MPI_COMM_NULL) MPI_Comm_free(&comm);
  MPI_Request barrier = MPI_REQUEST_NULL;
  MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
  for (int done = 0; done == 0; std::this_thread::sleep_for(std::chrono::milliseconds(2)))
    MPI_Test(&barrier, &done, MPI_STATUS_IGNORE);
  return is_right;
}

bool run(int edge) {
  if (test::rank_in() == 0) {
    std::puts(
        "The most of any rank.\n| Graph | Call | Ranks | Colors | ms | Rounds | Messages | MB sent "
        "| Peak MB |");
  }
  bool is_right = true;
  for (const bool is_mesh : {false, true}) {
    const Problem problem(is_mesh ? bench::unstructured_mesh(edge) : bench::stencil(edge, 3, true));
    for (int ranks = 1; ranks <= test::size_of(); ranks *= 2)
      is_right &=
          on_first_ranks(ranks, (is_mesh ? "mesh-" : "3d27-") + std::to_string(edge), problem);
  }
  const int side = edge / 3;
  for (int ranks = 1; ranks <= test::size_of(); ranks *= 2) {
    is_right &= on_first_ranks(ranks, "3d27-" + std::to_string(side) + "-a-rank",
                               Problem(bench::stencil(side, 3, true, 1, ranks)));
  }
  if (!is_right) std::fprintf(stderr, "The colors differ from those of one process.\n");
  return is_right;
}

}  // namespace

int main(int argc, char** argv) try {
  MPI_Init(&argc, &argv);
  Kokkos::initialize(argc, argv);
  const bool is_right = run(argc > 1 ? std::max(6, std::atoi(argv[1])) : 100);
  Kokkos::finalize();
  MPI_Finalize();
  return is_right ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
