// Errors that every rank raises, so that none is left waiting.
#pragma once

#include <mpi.h>

#include <cstdint>
#include <functional>
#include <vector>

namespace lockstep::mpi::detail {

/// Throws std::runtime_error unless an MPI call succeeded.
void check(int status);

int rank_in(MPI_Comm comm);
int size_of(MPI_Comm comm);

/// Collective. Runs `local`, which must not communicate. If it throws on any rank, all ranks throw
/// the message of the lowest such rank: as std::invalid_argument if it was one, and otherwise as
/// std::runtime_error.
void together(MPI_Comm comm, const std::function<void()>& local);

/// Collective. Throws unless all ranks give the same values. They must give equally many.
void require_same_on_all_ranks(MPI_Comm comm, const char* function, const char* what,
                               const std::vector<std::int64_t>& values);

}  // namespace lockstep::mpi::detail
