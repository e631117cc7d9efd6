// The order of a greedy coloring, and how a vertex's color word shows its place in it.
#pragma once

#include <cstdint>

#include <lockstep/core/launch.hpp>

#include <lockstep/sparse/coloring/options.hpp>

namespace lockstep::detail {

class Visits {
 public:
  static constexpr int block_shift = 8;
  static constexpr Index block_size = 1 << block_shift;

  /// In natural order.
  explicit Visits(Index vertices) : vertices_(vertices), positions_(vertices) {}

  Visits(Index vertices, const int* listed)
      : vertices_(vertices), positions_(vertices), listed_(listed) {}

  static Visits scattered_blocks(Index vertices) {
    Visits visits(vertices);

    while (Index{1} << (block_shift + visits.reversed_bits_) < vertices) ++visits.reversed_bits_;
    if (visits.reversed_bits_ > 0)
      visits.positions_ = Index{1} << (block_shift + visits.reversed_bits_);
    return visits;
  }

  /// Keys that ascend in that order, for ids of any size.
  static std::uint64_t scattered_key(std::uint64_t id) {
    const std::uint64_t block = id >> block_shift;
    return std::uint64_t{reverse_bits(static_cast<std::uint32_t>(block))} << 32 |
           reverse_bits(static_cast<std::uint32_t>(block >> 32)) | (id & (block_size - 1));
  }

  LOCKSTEP_INLINE Index vertices() const { return vertices_; }
  /// Some positions hold a number beyond the last vertex.
  LOCKSTEP_INLINE Index positions() const { return positions_; }
  bool is_natural() const { return listed_ == nullptr && reversed_bits_ == 0; }
  LOCKSTEP_INLINE const int* listed() const { return listed_; }

  /// Unless it is listed, the order is its own inverse, and keeps each block together.
  LOCKSTEP_INLINE Index vertex_at(Index position) const {
    if (listed_ != nullptr) return position < positions_ ? listed_[position] : vertices_;
    if (reversed_bits_ == 0) return position;
    const std::uint32_t block = reverse_bits(static_cast<std::uint32_t>(position >> block_shift));
    return Index{block >> (32 - reversed_bits_)} << block_shift | (position & (block_size - 1));
  }

 private:
  Index vertices_;
  Index positions_;
  const int* listed_ = nullptr;
  int reversed_bits_ = 0;
};

/// Until a vertex is colored, its word is negative, and higher the earlier its turn is.
LOCKSTEP_INLINE int uncolored_word(Index position) { return ~static_cast<int>(position); }

/// Whether `word` is that of an uncolored vertex whose turn comes before that of `own`.
LOCKSTEP_INLINE bool comes_before(int word, int own) {
  return static_cast<unsigned>(word) > static_cast<unsigned>(own);
}

struct MarkUncolored {
  Visits visits;
  int* colors;

  LOCKSTEP_INLINE void operator()(Index i) const {
    if (visits.listed() != nullptr) {
      colors[visits.vertex_at(i)] = uncolored_word(i);
    } else {
      colors[i] = uncolored_word(visits.vertex_at(i));
    }
  }
};

}  // namespace lockstep::detail
