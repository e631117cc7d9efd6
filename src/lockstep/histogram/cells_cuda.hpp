// On CUDA: how threads read the samples. They walk a grid of cells in row order.
#pragma once

#include <lockstep/histogram/block_counter.hpp>

#ifdef KOKKOS_ENABLE_CUDA
namespace lockstep::detail {

/// Each thread advances by the number of threads that share the grid.
struct Walk {
  Index rows;
  Index columns;
  Index row_step;
  Index column_step;

  Walk(Index row_count, Index column_count, Index threads)
      : rows(row_count),
        columns(column_count),
        row_step(threads / columns),
        column_step(threads % columns) {}

  struct Place {
    Index row;
    Index column;
  };

  LOCKSTEP_DEVICE_INLINE Place start(unsigned thread) const {
    const unsigned row = thread < columns ? 0 : thread / static_cast<unsigned>(columns);
    return {row, thread - row * columns};
  }

  LOCKSTEP_DEVICE_INLINE void advance(Place& place) const {
    place.row += row_step;
    place.column += column_step;
    if (place.column >= columns) {
      place.column -= columns;
      ++place.row;
    }
  }
};

/// Rows without gaps, of pixels with PixelSize samples. A cell is the fewest aligned 16-byte words
/// that hold whole pixels. Those at a row's ends may belong to it only in part.
template <class S, int PixelSize>
struct WideCells {
  static constexpr int words = PixelSize == 3 ? 3 : 1;
  static constexpr int width = words * Wide<S>::size;
  static constexpr int cells_in_flight = PixelSize == 3 ? 1 : 4;

  Pixels<S> pixels;
  /// Of a row, in samples, up to the last that counts.
  Index length;
  /// For each sample of a pixel, or -1.
  int channel_at[PixelSize];
  bool suits;

  explicit WideCells(const Job<S>& job)
      : pixels(job.pixels),
        length(0),
        channel_at(),
        suits(job.mask.data == nullptr && pixels.strides[1] == PixelSize) {
    const Index shift = PixelSize == 1 ? job.channels[0].offset : 0;
    pixels.data += shift;
    std::fill_n(channel_at, PixelSize, -1);
    for (int c = 0; c < job.channel_count; ++c) {
      const Index offset = job.channels[c].offset - shift;
      suits = suits && offset >= 0 && offset < PixelSize && channel_at[offset] < 0;
      if (!suits) return;
      channel_at[offset] = c;
      length = larger(length, (pixels.extents[1] - 1) * PixelSize + offset + 1);
    }
    suits = PixelSize == 1 || is_aligned();
  }

  bool is_aligned() const {
    return is_wide_aligned(pixels.data) &&
           (pixels.extents[0] == 1 || pixels.strides[0] % Wide<S>::size == 0);
  }
  Index columns() const { return divide_up<Index>(length + (is_aligned() ? 0 : width - 1), width); }

  LOCKSTEP_DEVICE_INLINE void count(const BlockCounter<S>& counter, const Walk& walk,
                                    Walk::Place place) const {
    while (place.row < walk.rows) {
      const S* row = &pixels(place.row, 0);
      const Index first =
          place.column * width - reinterpret_cast<std::uintptr_t>(row) % 16 / sizeof(S);
      const Index step = walk.column_step * width;
      const Index room = length - width - (cells_in_flight - 1) * step;
      if (walk.row_step == 0 && first >= 0 && first <= room) {
        // The common case has a loop of its own, without the tests for ends.
        const S* from = row + first;
        auto next = load<cells_in_flight>(from, step);
        for (const S* last = row + room; from <= last;) {
          const auto current = next;
          from += cells_in_flight * step;
          if (from <= last) next = load<cells_in_flight>(from, step);
          count_whole(counter, current);
        }
        place.column = static_cast<std::size_t>(from - row + width - 1) / width - walk.column_step;
      } else if (first >= 0 && first + width <= length) {
        count_whole(counter, load<1>(row + first, 0));
      } else {
        LOCKSTEP_NO_UNROLL
        for (Index i = larger<Index>(first, 0); i < smaller(first + width, length); ++i) {
          const int channel = channel_at[static_cast<int>(i - first) % PixelSize];
          if (channel >= 0)
            counter.template add<1>(channel, row + i, [](int /*i*/) { return true; });
        }
      }
      walk.advance(place);
    }
  }

 private:
  template <int Cells>
  struct Loaded {
    uint4 words[Cells * WideCells::words];
  };

  template <int Cells>
  static LOCKSTEP_DEVICE_INLINE Loaded<Cells> load(const S* from, Index step) {
    Loaded<Cells> loaded;
    LOCKSTEP_UNROLL
    for (int i = 0; i < Cells * words; ++i)
      loaded.words[i] =
          load_read_only(reinterpret_cast<const uint4*>(from + i / words * step) + i % words);
    return loaded;
  }

  template <int Cells>
  LOCKSTEP_DEVICE_INLINE void count_whole(const BlockCounter<S>& counter,
                                          const Loaded<Cells>& loaded) const {
    S samples[Cells * width];
    memcpy(samples, loaded.words, sizeof samples);
    constexpr int count = Cells * width / PixelSize;
    constexpr int piece = smaller(count, 8);
    LOCKSTEP_UNROLL
    for (int position = 0; position < PixelSize; ++position) {
      const int channel = PixelSize == 1 ? 0 : channel_at[position];
      if (channel < 0) continue;
      LOCKSTEP_UNROLL
      for (int first = 0; first < count; first += piece) {
        S some[piece];
        LOCKSTEP_UNROLL
        for (int i = 0; i < piece; ++i) some[i] = samples[(first + i) * PixelSize + position];
        counter.template add<piece>(channel, some, [](int /*i*/) { return true; });
      }
    }
  }
};

/// Any layout, channels and mask. A cell is a pixel.
template <class S>
struct PixelCells {
  static constexpr int cells_in_flight = sizeof(S) <= 2 ? 8 : 4;
  Index width;

  explicit PixelCells(const Job<S>& job) : width(job.pixels.extents[1]) {}
  Index columns() const { return width; }

  LOCKSTEP_DEVICE_INLINE void count(const BlockCounter<S>& counter, const Walk& walk,
                                    Walk::Place place) const {
    const Job<S>& job = counter.job;
    while (place.row < walk.rows) {
      const S* pixels[cells_in_flight];
      bool counted[cells_in_flight];
      LOCKSTEP_UNROLL
      for (int i = 0; i < cells_in_flight; ++i, walk.advance(place)) {
        const bool exists = place.row < walk.rows;
        pixels[i] = exists ? &job.pixels(place.row, place.column) : job.pixels.data;
        counted[i] = exists && (job.mask.data == nullptr || job.mask(place.row, place.column) != 0);
      }
      LOCKSTEP_NO_UNROLL
      for (int c = 0; c < job.channel_count; ++c) {
        S samples[cells_in_flight];
        LOCKSTEP_UNROLL
        for (int i = 0; i < cells_in_flight; ++i) samples[i] = pixels[i][job.channels[c].offset];
        counter.template add<cells_in_flight>(c, samples, [&](int i) { return counted[i]; });
      }
    }
  }
};

}  // namespace lockstep::detail
#endif
