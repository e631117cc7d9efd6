// Messages between ranks, from host memory, on a communicator of their own.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include <lockstep/mpi/agree.hpp>
#include <lockstep/mpi/traffic.hpp>

namespace lockstep::mpi::detail {

using Words = std::vector<std::int64_t>;
/// By the other rank.
using Letters = std::map<int, Words>;

class Post {
 public:
  /// Collective.
  explicit Post(MPI_Comm comm);
  ~Post();
  Post(const Post&) = delete;
  Post& operator=(const Post&) = delete;

  MPI_Comm comm() const { return comm_; }
  int rank() const { return rank_; }
  int size() const { return size_; }
  Traffic& traffic() { return traffic_; }

  /// Collective. No rank needs to know who writes to it, and none talks to all others.
  Letters deliver(Letters outgoing);

  /// Between neighbours only. `incoming` names the ranks that write, and gets their letters.
  void exchange(const Letters& outgoing, Letters& incoming);

 private:
  std::vector<MPI_Request> start_sending(const Letters& outgoing, int tag);

  MPI_Comm comm_ = MPI_COMM_NULL;
  int rank_;
  int size_;
  /// Each delivery has its own, since a rank may begin the next before another has left this one.
  int last_tag_ = 0;
  Traffic traffic_;
};

}  // namespace lockstep::mpi::detail
