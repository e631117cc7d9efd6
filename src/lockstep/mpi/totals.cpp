#include <lockstep/mpi/totals.hpp>

namespace lockstep::mpi::detail {
namespace {

template <class T>
void reduce(MPI_Comm comm, std::vector<T>& values, MPI_Datatype type, MPI_Op operation) {
  check(MPI_Allreduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), type, operation,
                      comm));
}

}  // namespace

void add_over_ranks(MPI_Comm comm, std::vector<std::uint64_t>& values) {
  reduce(comm, values, MPI_UINT64_T, MPI_SUM);
}

void add_over_ranks(MPI_Comm comm, std::vector<lockstep::detail::Uint128>& values) {
  // MPI has no such type. Quarters of it have room for their carries in 64 bits.
  const std::vector<lockstep::detail::Uint128> own = values;
  std::vector<std::uint64_t> quarters(values.size());
  values.assign(own.size(), 0);
  for (int shift = 0; shift < 128; shift += 32) {
    for (std::size_t i = 0; i < own.size(); ++i)
      quarters[i] = static_cast<std::uint32_t>(own[i] >> shift);
    add_over_ranks(comm, quarters);
    for (std::size_t i = 0; i < own.size(); ++i)
      values[i] += lockstep::detail::Uint128{quarters[i]} << shift;
  }
}

void minimize_over_ranks(MPI_Comm comm, std::vector<int>& values) {
  reduce(comm, values, MPI_INT, MPI_MIN);
}

void minimize_over_ranks(MPI_Comm comm, std::vector<std::uint64_t>& values) {
  // Flipping the top bit orders them as signed numbers.
  constexpr std::uint64_t sign = std::uint64_t{1} << 63;
  for (std::uint64_t& value : values) value ^= sign;
  reduce(comm, values, MPI_INT64_T, MPI_MIN);
  for (std::uint64_t& value : values) value ^= sign;
}

}  // namespace lockstep::mpi::detail
