// The checks that all histogram calls share.
#pragma once

#include <cstdint>
#include <limits>
#include <string>

#include <lockstep/core/checks.hpp>
#include <lockstep/histogram/even_bins.hpp>
#include <lockstep/histogram/options.hpp>
#include <lockstep/histogram/pixels.hpp>

namespace lockstep::detail {

template <class T, std::size_t Bytes>
constexpr bool is_integer_of() {
  if constexpr (std::is_integral_v<T>) {
    return sizeof(T) == Bytes;
  } else {
    return false;
  }
}

template <class T>
constexpr bool is_sample_type() {
  if constexpr (std::is_arithmetic_v<T>) {
    return is_sample<T>;
  } else {
    return false;
  }
}

/// Each of these fails with its message, or returns true.
template <class Exec, class Samples, class Mask, int MaxRank = 2>
constexpr bool check_samples() {
  constexpr bool samples =
      is_input<Exec, Samples, MaxRank - 1, MaxRank>() && is_sample_type<Value<Samples>>();
  static_assert(samples,
                "lockstep histogram: samples and weights must be Views of integers, float or "
                "double that the execution space, the first argument, can access: of rank 1 or 2, "
                "or of rank 3 with a list of channels");
  constexpr int pixel_rank = is_input<Exec, Samples, 1>() ? 1 : 2;
  constexpr bool mask =
      !is_present<Mask> || (is_input<Exec, Mask, pixel_rank>() && is_integer_of<Value<Mask>, 1>());
  static_assert(
      !samples || mask,
      "lockstep histogram: the mask must be an accessible View of bool or bytes, with one for "
      "each pixel");
  return samples && mask;
}

template <class Exec, class Counts, int Rank, class Tallies>
constexpr bool check_counts() {
  using Count = Value<Counts>;
  constexpr bool counts = is_output<Exec, Counts, Count, Rank>() &&
                          (is_integer_of<Count, 4>() || is_integer_of<Count, 8>());
  static_assert(counts,
                "lockstep histogram: counts must be an accessible View of 32- or 64-bit integers, "
                "not const, with a dimension for each axis");
  constexpr bool tallies =
      !is_present<Tallies> ||
      (is_output<Exec, Tallies, Value<Tallies>, 1, 2>() && is_integer_of<Value<Tallies>, 8>());
  static_assert(
      tallies,
      "lockstep histogram: tallies must be an accessible View of 64-bit integers, not const");
  return counts && tallies;
}

template <class Count>
void require_no_wrap(const char* function, Index pixels, bool accumulate) {
  if constexpr (sizeof(Count) == 4) {
    if (accumulate) reject(function, "accumulating could overflow 32-bit counts; use 64-bit ones");
    if (pixels > std::numeric_limits<Count>::max()) {
      reject(function,
             std::to_string(pixels) + " samples could overflow 32-bit counts; use 64-bit ones");
    }
  }
}

template <class S, class Mask, class Tallies>
PixelMask mask_for([[maybe_unused]] const char* function, [[maybe_unused]] const Pixels<S>& pixels,
                   [[maybe_unused]] const HistogramOptions<Mask, Tallies>& options) {
  if constexpr (is_present<Mask>) {
    require_extents(function, "the mask", options.mask_view, pixels.extents,
                    "to match the samples");
    return strided<const std::uint8_t, 2>(options.mask_view);
  } else {
    return {};
  }
}

/// A row of three for each channel. Its data is null if the caller wants none.
template <class Tally, class Mask, class Tallies>
Strided<Tally, 2> tallies_for([[maybe_unused]] const char* function, [[maybe_unused]] int channels,
                              [[maybe_unused]] const HistogramOptions<Mask, Tallies>& options) {
  if constexpr (is_present<Tallies>) {
    constexpr int last = rank_of<Tallies> - 1;
    const Index expected[] = {channels, 3};
    if (last == 0 && channels != 1)
      reject(function, "tallies has rank 1 but needs a row for each channel");
    require_extents(function, "tallies", options.tallies_view, expected + 1 - last,
                    "for below, above and NaN");
    const auto view = strided<Tally, 2>(options.tallies_view);
    return {view.data, {channels, 3}, {view.strides[0], view.strides[last]}};
  } else {
    return {};
  }
}

/// The result and the tallies share no memory with each other, the inputs or the mask.
template <class Result, class Mask, class Tallies, class... Inputs>
void require_separate_outputs(const char* function, const Result& result,
                              const HistogramOptions<Mask, Tallies>& options,
                              const Inputs&... inputs) {
  const auto require_apart = [&](const auto& output) {
    (require_disjoint(function, "an input and an output", inputs, output), ...);
    if constexpr (is_present<Mask>)
      require_disjoint(function, "the mask and an output", options.mask_view, output);
  };
  require_apart(result);
  if constexpr (is_present<Tallies>) {
    require_apart(options.tallies_view);
    require_disjoint(function, "the tallies and the result", options.tallies_view, result);
  }
}

}  // namespace lockstep::detail
