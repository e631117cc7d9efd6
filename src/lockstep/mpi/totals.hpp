// Exact reductions of arrays in host memory. All are collective.
#pragma once

#include <cstdint>
#include <vector>

#include <lockstep/core/bits.hpp>
#include <lockstep/mpi/agree.hpp>

namespace lockstep::mpi::detail {

void add_over_ranks(MPI_Comm comm, std::vector<std::uint64_t>& values);
void add_over_ranks(MPI_Comm comm, std::vector<lockstep::detail::Uint128>& values);
void minimize_over_ranks(MPI_Comm comm, std::vector<int>& values);
void minimize_over_ranks(MPI_Comm comm, std::vector<std::uint64_t>& values);

}  // namespace lockstep::mpi::detail
