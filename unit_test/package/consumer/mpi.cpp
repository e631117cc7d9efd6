#include <lockstep/mpi/agree.hpp>

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  const int ranks = lockstep::mpi::detail::size_of(MPI_COMM_WORLD);
  MPI_Finalize();
  return ranks > 0 ? 0 : 1;
}
