// Values in rows and columns. A plain list is one column, until it is simplified.
#pragma once

#include <algorithm>
#include <cstdint>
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

/// Returns `size` elements from `first` on, in row order and readable up to a whole pack. They are
/// copied to `buffer` if need be.
template <class T>
const T* contiguous_block(const Pixels<T>& view, Index offset, Index first, int size, T* buffer) {
  constexpr int lanes = host_lanes<double>;
  const Index columns = view.extents[1];
  const Index stride = view.strides[1];
  Index row = first < columns ? 0 : first / columns;
  Index column = first - row * columns;
  if (stride == 1 && column + size <= columns && size % lanes == 0)
    return &view(row, column) + offset;
  for (int done = 0; done < size; ++row, column = 0) {
    const auto length = static_cast<int>(smaller<Index>(size - done, columns - column));
    const T* from = &view(row, column) + offset;
    for (int i = 0; i < length; ++i) buffer[done + i] = from[i * stride];
    done += length;
  }
  std::fill(buffer + size, buffer + divide_up(size, lanes) * lanes, T{});
  return buffer;
}

}  // namespace lockstep::detail
