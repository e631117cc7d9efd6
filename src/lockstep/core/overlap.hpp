// Whether two Views share memory.
#pragma once

#include <cstdint>

namespace lockstep::detail {

constexpr int max_rank = 8;

/// The bytes of a View.
struct Footprint {
  std::uintptr_t address;
  std::int64_t element_bytes;
  std::int64_t span_bytes;
  int rank;
  std::int64_t extents[max_rank];
  std::int64_t stride_bytes[max_rank];
};

/// Whether each index names the same bytes in both.
bool coincide(const Footprint& a, const Footprint& b);

/// Whether any byte belongs to both. Interleaved Views, such as two columns, do not overlap.
bool overlap(const Footprint& a, const Footprint& b);

template <class View>
Footprint footprint(const View& view) {
  Footprint result;
  result.address = reinterpret_cast<std::uintptr_t>(view.data());
  result.element_bytes = result.span_bytes = sizeof(typename View::value_type);
  result.rank = View::rank;
  if constexpr (static_cast<int>(View::rank) != 0) {
    for (int d = 0; d < result.rank; ++d) {
      result.extents[d] = static_cast<std::int64_t>(view.extent(d));
      result.stride_bytes[d] = static_cast<std::int64_t>(view.stride(d)) * result.element_bytes;
      result.span_bytes += (result.extents[d] - 1) * result.stride_bytes[d];
    }
  }
  if (view.size() == 0) result.span_bytes = 0;
  return result;
}

}  // namespace lockstep::detail
