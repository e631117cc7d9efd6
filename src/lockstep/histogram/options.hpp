#pragma once

#include <type_traits>

namespace lockstep {
namespace detail {
struct Absent {};

template <class T>
constexpr bool is_present = !std::is_same_v<T, Absent>;
}  // namespace detail

/// Chain what you need: `HistogramOptions{}.accumulate().mask(valid).tallies(outside)`.
template <class Mask = detail::Absent, class Tallies = detail::Absent>
struct HistogramOptions {
  bool accumulates = false;
  Mask mask_view{};
  Tallies tallies_view{};

  /// Adds to the counts and tallies, where the default overwrites them. Needs 64-bit counts.
  [[nodiscard]] HistogramOptions accumulate(bool on = true) const {
    return {on, mask_view, tallies_view};
  }

  /// Leaves out the pixels for which this View of bool or bytes holds zero.
  template <class View>
  [[nodiscard]] HistogramOptions<View, Tallies> mask(const View& view) const {
    return {accumulates, view, tallies_view};
  }

  /// Counts the samples below the range, above it and NaN in a View of 64-bit integers with
  /// extents (3), or (chosen channels, 3). With weights it takes their sums, and has their type.
  template <class View>
  [[nodiscard]] HistogramOptions<Mask, View> tallies(const View& view) const {
    return {accumulates, mask_view, view};
  }
};

HistogramOptions()->HistogramOptions<>;

}  // namespace lockstep
