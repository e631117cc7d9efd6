#include <lockstep/mpi/post.hpp>

#include <limits>
#include <stdexcept>
#include <utility>

namespace lockstep::mpi::detail {
namespace {

constexpr int exchange_tag = 0;

void receive(MPI_Message& message, const MPI_Status& status, Words& words) {
  int count = 0;
  check(MPI_Get_count(&status, MPI_INT64_T, &count));
  words.resize(count);
  check(MPI_Mrecv(words.data(), count, MPI_INT64_T, &message, MPI_STATUS_IGNORE));
}

}  // namespace

Post::Post(MPI_Comm comm) : rank_(rank_in(comm)), size_(size_of(comm)) {
  check(MPI_Comm_dup(comm, &comm_));
}

Post::~Post() { MPI_Comm_free(&comm_); }

std::vector<MPI_Request> Post::start_sending(const Letters& outgoing, int tag) {
  // A synchronous send ends only once it is received, which is how a delivery knows that it is
  // over.
  const auto send = tag == exchange_tag ? MPI_Isend : MPI_Issend;
  std::vector<MPI_Request> requests;
  for (const auto& [to, words] : outgoing) {
    check(send(words.data(), static_cast<int>(words.size()), MPI_INT64_T, to, tag, comm_,
               &requests.emplace_back()));
    ++traffic_.messages;
    traffic_.bytes += static_cast<std::int64_t>(words.size() * sizeof(std::int64_t));
  }
  return requests;
}

Letters Post::deliver(Letters outgoing) {
  Letters incoming;
  incoming.insert(outgoing.extract(rank_));
  together(comm_, [&] {
    for (const auto& letter : outgoing) {
      if (letter.second.size() > static_cast<std::size_t>(std::numeric_limits<int>::max()))
        throw std::length_error("lockstep::mpi: a message to one rank has more than 2^31 words");
    }
  });
  const int tag = ++last_tag_;
  std::vector<MPI_Request> sends = start_sending(outgoing, tag);
  MPI_Request barrier = MPI_REQUEST_NULL;
  for (int all_sent = 0, all_done = 0; all_done == 0;) {
    int has_arrived = 0;
    MPI_Message message = MPI_MESSAGE_NULL;
    MPI_Status status;
    check(MPI_Improbe(MPI_ANY_SOURCE, tag, comm_, &has_arrived, &message, &status));
    if (has_arrived != 0) receive(message, status, incoming[status.MPI_SOURCE]);
    if (all_sent != 0) {
      check(MPI_Test(&barrier, &all_done, MPI_STATUS_IGNORE));
      continue;
    }
    check(
        MPI_Testall(static_cast<int>(sends.size()), sends.data(), &all_sent, MPI_STATUSES_IGNORE));
    if (all_sent != 0) check(MPI_Ibarrier(comm_, &barrier));
  }
  return incoming;
}

void Post::exchange(const Letters& outgoing, Letters& incoming) {
  std::vector<MPI_Request> sends = start_sending(outgoing, exchange_tag);
  for (auto& [from, words] : incoming) {
    MPI_Message message = MPI_MESSAGE_NULL;
    MPI_Status status;
    check(MPI_Mprobe(from, exchange_tag, comm_, &message, &status));
    receive(message, status, words);
  }
  check(MPI_Waitall(static_cast<int>(sends.size()), sends.data(), MPI_STATUSES_IGNORE));
}

}  // namespace lockstep::mpi::detail
