// Values in rows and columns. A plain list is one column, until it is simplified.
#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <lockstep/core/strided.hpp>

namespace lockstep::detail {

template <class T>
using Pixels = Strided<const T, 2>;

/// Absent if its data is null.
using PixelMask = Pixels<std::uint8_t>;

/// Puts the faster dimension of `first` last, and joins rows that follow each other without a gap.
/// All have the same extents.
template <class T, class... Others>
void simplify(Pixels<T>& first, Others&... others) {
  const auto each = [&](auto f) { (f(first), ..., f(others)); };
  if (first.extents[1] == 1 || (first.extents[0] > 1 && first.strides[0] < first.strides[1])) {
    each([](auto& view) {
      std::swap(view.extents[0], view.extents[1]);
      std::swap(view.strides[0], view.strides[1]);
    });
  }
  bool seamless = true;
  each([&](auto& view) {
    seamless =
        seamless && (view.data == nullptr || view.strides[0] == view.strides[1] * view.extents[1]);
  });
  if (!seamless) return;
  each([](auto& view) {
    view.extents[1] = view.size();
    view.extents[0] = 1;
  });
}

/// Element i in row order.
template <class T>
LOCKSTEP_INLINE const T& flat(const Pixels<T>& view, Index i) {
  if (view.extents[0] == 1) return view(0, i);
  const Index row = i / view.extents[1];
  return view(row, i - row * view.extents[1]);
}

/// Samples that a CPU takes at a time.
constexpr int host_block = 512;

/// Calls f(first, size) for the blocks that make up a range.
template <class F>
LOCKSTEP_HOST_INLINE void for_each_block(Index begin, Index end, const F& f) {
  for (Index first = begin; first < end; first += host_block)
    f(first, static_cast<int>(smaller<Index>(host_block, end - first)));
}

/// With a constant stride a compiler uses whole vectors and shuffles.
template <class T>
void copy_strided(const T* __restrict from, Index stride, int count, T* __restrict to) {
  const auto copy = [=](auto step) {
    for (int i = 0; i < count; ++i) to[i] = from[i * step];
  };
  if (stride == 1) return void(std::copy_n(from, count, to));
  if (stride == 2) return copy(std::integral_constant<Index, 2>{});
  copy(stride);
}

/// Returns `size` elements from `first` on, in row order and readable up to a whole pack. They are
/// copied to `buffer` if need be.
template <class T>
const T* contiguous_block(const Pixels<T>& view, Index offset, Index first, int size, T* buffer) {
  constexpr int lanes = host_lanes<float>;
  const Index columns = view.extents[1];
  const Index stride = view.strides[1];
  Index row = first < columns ? 0 : first / columns;
  Index column = first - row * columns;
  if (stride == 1 && column + size <= columns && size % lanes == 0)
    return &view(row, column) + offset;
  for (int done = 0; done < size; ++row, column = 0) {
    const auto length = static_cast<int>(smaller<Index>(size - done, columns - column));
    copy_strided(&view(row, column) + offset, stride, length, buffer + done);
    done += length;
  }
  std::fill(buffer + size, buffer + divide_up(size, lanes) * lanes, T{});
  return buffer;
}

/// Gives the slot `masked` to those of a block of pixels that the mask leaves out.
inline void mask_slots(const PixelMask& mask, Index first, int size, int masked, int* slots) {
  std::uint8_t buffer[host_block];
  const std::uint8_t* kept = contiguous_block(mask, 0, first, size, buffer);
  for (int i = 0; i < size; ++i) slots[i] = kept[i] != 0 ? slots[i] : masked;
}

}  // namespace lockstep::detail
