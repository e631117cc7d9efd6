// The order in which greedy coloring visits the vertices.
#pragma once

#include <cstdint>

#include <lockstep/core/launch.hpp>

namespace lockstep {

enum class VertexOrder : std::uint8_t {
  /// Blocks of 32 consecutive vertices, by the bit-reversed block number. Neighbouring blocks are
  /// then far apart in the order, so that many vertices can be colored at once.
  scattered_blocks,
  /// 0, 1, 2, ... On a grid or a path this leaves little to do in parallel.
  natural,
};

namespace detail {

class Visits {
 public:
  Visits(Index vertices, VertexOrder order) : scattered_(order == VertexOrder::scattered_blocks) {
    while (block_size << block_bits_ < vertices) ++block_bits_;
    positions_ = scattered_ ? block_size << block_bits_ : vertices;
  }

  /// Some positions hold a number beyond the last vertex.
  Index positions() const { return positions_; }

  /// The vertex at a position, and also the position of a vertex.
  LOCKSTEP_INLINE Index permute(Index i) const {
    if (!scattered_) return i;
    const std::uint32_t block = reverse_bits(static_cast<std::uint32_t>(i >> 5));
    return Index{block} >> (32 - block_bits_) << 5 | (i & (block_size - 1));
  }

 private:
  static constexpr Index block_size = 32;
  bool scattered_;
  int block_bits_ = 0;
  Index positions_;
};

}  // namespace detail
}  // namespace lockstep
