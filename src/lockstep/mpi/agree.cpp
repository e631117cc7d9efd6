#include <lockstep/mpi/agree.hpp>

#include <stdexcept>
#include <string>

namespace lockstep::mpi::detail {

void check(int status) {
  if (status == MPI_SUCCESS) return;
  char text[MPI_MAX_ERROR_STRING] = {};
  int length = 0;
  MPI_Error_string(status, text, &length);
  throw std::runtime_error(std::string("lockstep::mpi: ") + text);
}

int rank_in(MPI_Comm comm) {
  int rank = 0;
  check(MPI_Comm_rank(comm, &rank));
  return rank;
}

int size_of(MPI_Comm comm) {
  int size = 0;
  check(MPI_Comm_size(comm, &size));
  return size;
}

void together(MPI_Comm comm, const std::function<void()>& local) {
  int is_running = 0;
  check(MPI_Initialized(&is_running));
  if (is_running == 0) throw std::logic_error("lockstep::mpi: MPI_Init has not been called");
  if (comm == MPI_COMM_NULL) throw std::invalid_argument("lockstep::mpi: the communicator is null");

  const int size = size_of(comm);
  int failed = size;
  bool is_argument = false;
  std::string message;
  try {
    local();
  } catch (const std::exception& error) {
    failed = rank_in(comm);
    is_argument = dynamic_cast<const std::invalid_argument*>(&error) != nullptr;
    message = "rank " + std::to_string(failed) + ": " + error.what();
  }
  check(MPI_Allreduce(MPI_IN_PLACE, &failed, 1, MPI_INT, MPI_MIN, comm));
  if (failed == size) return;

  int header[] = {static_cast<int>(message.size()), is_argument ? 1 : 0};
  check(MPI_Bcast(header, 2, MPI_INT, failed, comm));
  message.resize(header[0]);
  check(MPI_Bcast(message.data(), header[0], MPI_CHAR, failed, comm));
  if (header[1] != 0) throw std::invalid_argument(message);
  throw std::runtime_error(message);
}

void require_same_on_all_ranks(MPI_Comm comm, const char* function, const char* what,
                               const std::vector<std::int64_t>& values) {
  std::vector<std::int64_t> first = values;
  check(MPI_Bcast(first.data(), static_cast<int>(first.size()), MPI_INT64_T, 0, comm));
  together(comm, [&] {
    if (first == values) return;
    throw std::invalid_argument(std::string("lockstep::") + function + ": " + what +
                                " differ from those of rank 0");
  });
}

}  // namespace lockstep::mpi::detail
