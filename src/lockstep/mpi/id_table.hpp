#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <vector>

namespace lockstep::mpi::detail {

inline std::uint64_t scramble(std::uint64_t x) {
  x *= 0x9e3779b97f4a7c15;
  return (x ^ x >> 32) * 0x9e3779b97f4a7c15 >> 24;
}

/// Numbers global ids from 0, in the order in which it first sees them. The standard hash map takes
/// longer for that than the coloring does.
class IdTable {
 public:
  explicit IdTable(std::size_t expected) {
    ids_.reserve(expected);
    rehash(expected);
  }

  int size() const { return static_cast<int>(ids_.size()); }
  std::int64_t id(int number) const { return ids_[number]; }

  /// -1 for an id that it has not seen.
  int find(std::int64_t id) const { return slots_[slot_of(id)]; }

  /// Returns the id's number, which is the old size() if the id is new.
  int add(std::int64_t id) {
    if (2 * ids_.size() >= slots_.size()) rehash(2 * ids_.size());
    int& number = slots_[slot_of(id)];
    if (number >= 0) return number;
    if (size() == std::numeric_limits<int>::max() - 1)
      throw std::length_error("lockstep::mpi: a rank must know of more than 2^31 ids");
    ids_.push_back(id);
    return number = size() - 1;
  }

 private:
  std::size_t slot_of(std::int64_t id) const {
    // Eight consecutive ids share a cache line, and stay apart when they move on.
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = (scramble(id >> 3) << 3 | (id & 7)) & mask;
    while (slots_[slot] >= 0 && ids_[slots_[slot]] != id) slot = (slot + 9) & mask;
    return slot;
  }

  void rehash(std::size_t expected) {
    std::size_t count = 16;
    while (count <= 2 * expected) count *= 2;
    slots_.assign(count, -1);
    for (int number = 0; number < size(); ++number) slots_[slot_of(ids_[number])] = number;
  }

  std::vector<std::int64_t> ids_;
  std::vector<int> slots_;
};

}  // namespace lockstep::mpi::detail
